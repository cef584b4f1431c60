/** The lines of the library's explanations, and the outcomes of `simulate`. */
export const explanations = {
  up: "위쪽",
  down: "아래쪽",
  left: "왼쪽",
  right: "오른쪽",

  // The sharks. The problem counts its ticks in seconds.
  "Tick {#tick}: shark {#gone} meets shark {#stays} at {#cell} and leaves.":
    "{tick}초: {gone}번 상어가 {cell}에서 {stays}번 상어를 만나 쫓겨납니다.",
  "Only shark 1 is left at tick {#tick}.": "{tick}초에 1번 상어만 남습니다.",
  "At tick {#tick}, the last that counts, {#n} sharks are left: {numbers}.":
    "제한인 {tick}초가 되어도 상어 {n}마리가 남아 있습니다: {numbers}",
  "It ends at tick {#tick}, when only shark 1 is left.": "{tick}초에 1번 상어만 남아 끝납니다.",
  "It never ends: the state at tick {#tick} comes back every {#period} tick(s).":
    "{tick}초의 상태가 {period}초마다 되풀이되므로 영원히 끝나지 않습니다.",
  "It is undecided: by tick {#tick} it has neither ended nor repeated.":
    "{tick}초까지 돌려도 끝나지 않았고, 같은 상태가 되풀이되지도 않았습니다.",

  // The racetrack and the monkey.
  "{#steps} step(s) × {#step} + {#corners} corner(s) × {#corner} = {#cost}":
    "직선 도로 {steps}개 × {step} + 코너 {corners}개 × {corner} = {cost}",
  "{#moves} move(s): {#steps} step(s) and {#jumps} jump(s) of the {#k} allowed":
    "동작 {moves}번: 걷기 {steps}번, 말처럼 뛰기 {jumps}번 (최대 {k}번)",
  "{#n} {*way} from {#from} to {#to}": "{from}에서 {to}까지 {way}으로 {n}칸",
  "a corner": "코너",
  "a jump from {#from} to {#to}": "{from}에서 {to}까지 말처럼 뛰기",
  "Walls cut the goal off.": "벽에 막혀 도착점까지 갈 수 없습니다.",
  "Walls cut the goal off, with K = {#k}.": "K = {k}일 때는 벽에 막혀 도착점까지 갈 수 없습니다.",
  "the start {#cell} is a wall": "출발점 {cell} 칸이 벽입니다",
  "the goal {#cell} is a wall": "도착점 {cell} 칸이 벽입니다",

  // The keys.
  "Case {#case}: {#found} of {#all} documents are within reach.":
    "케이스 {case}: 문서 {all}개 중 {found}개를 얻습니다.",
  "Round {#n}: {*deeds}.": "{n}단계: {deeds}.",
  "Never: {*deeds}.": "끝내 못 하는 일: {deeds}.",
  "opens {*doors}": "문 {doors} 열기",
  "finds {*keys}": "열쇠 {keys} 줍기",
  "takes {*documents}": "문서 {documents} 얻기",
  "{*things} and {#n} more": "{things} 외 {n}개",
  "{.thing} at {#cell}": "{thing}({cell})",
};
