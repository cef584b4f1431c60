image: IMAGE
mode: scale
resolution: 0.07
origin: [-2, -1, 0]
negate: 0
occupied_thresh: 1.0
free_thresh: 0.0
base: 100
multiplier: -0.9
