image: workshop-speed.png
mode: scale
resolution: 0.1
origin: [0.0, 0.0, 0.0]
negate: 0
occupied_thresh: 1.0
free_thresh: 0.0
