/** A replay gives headings by the compass, and the problems by the screen. */
const WAYS = Object.entries({ N: "위쪽", E: "오른쪽", S: "아래쪽", W: "왼쪽" });

const headings = WAYS.flatMap(([from, before]) => [
  [`heading ${from}`, `${before} 방향`],
  ...WAYS.map(([to, after]) => [`turns from ${from} to ${to}`, `${before}에서 ${after}으로 회전`]),
]);

/** The library's pictures: their summaries, legends and notes, a replay's status, and a cell's tip. */
export const pictures: Record<string, string> = {
  ...Object.fromEntries(headings),
  "The whole result. Play or step to replay it.":
    "전체 결과입니다. 재생하면 과정을 볼 수 있습니다.",
  "It {*happens}.": "{happens}.",
  "({#n} more.)": "(그 밖에 {n}건.)",
  "at {#cell}": "위치 {cell}",
  Wall: "벽",
  open: "빈칸",

  // The sharks.
  "{#n} sharks are left at tick {#tick}.": "{tick}초에도 상어 {n}마리가 남아 있습니다.",
  "Shark, with its number and heading": "상어 (번호와 방향)",
  "Scent, fading (owner:ticks left)": "냄새 (상어 번호:남은 시간)",
  "Sharks meet": "상어가 만난 칸",
  "The run is too long to show: it is cut at tick {#shown} of {#last}.":
    "너무 길어서 전체 {last}초 중 {shown}초까지만 보여 줍니다.",
  "The first {#n} meetings are marked.": "상어가 만난 칸은 처음 {n}번만 표시합니다.",
  "Tick {#n} of {#last}": "{n}초 / {last}초",
  "{#n} shark(s)": "상어 {n}마리",
  "Shark {#stays} drives out shark {#gone}.": "{stays}번 상어가 {gone}번 상어를 쫓아냅니다.",
  water: "빈칸",
  "shark {#n}": "{n}번 상어",
  "shark {#n} is driven out": "{n}번 상어가 쫓겨남",
  "scent of shark {#n}, with {#left} left": "{n}번 상어의 냄새, {left}초 남음",

  // The racetrack and the monkey.
  "Cost {#cost} from {#from} to {#to}: {*moves}.": "{from}에서 {to}까지 비용 {cost}: {moves}.",
  "{#steps} step(s) and {#turns} turn(s)": "이동 {steps}번, 회전 {turns}번",
  "with {#n} jump(s)": "말처럼 뛰기 {n}번 포함",
  "No route from {#from} to {#to}.": "{from}에서 {to}까지 가는 경로가 없습니다.",
  Start: "출발점",
  Goal: "도착점",
  "Start and its heading": "출발점과 출발 방향",
  "Goal and its heading": "도착점과 도착 방향",
  "A cheapest route": "최적 경로",
  Turn: "회전",
  Jump: "말처럼 뛰기",
  Landing: "착지한 칸",
  "Walled off from the start": "출발점에서 벽에 막힌 칸",
  "The path has too many turns to mark, and is simplified.":
    "회전이 너무 많아 경로를 간략하게 그렸습니다.",
  "Step {#n} of {#last}": "이동 {n} / {last}",
  "step {#n}": "{n}번째 이동",
  "cost so far {#cost}": "누적 비용 {cost}",
  "jumps here from {#cell}": "{cell}에서 뛰어 착지",

  // The keys. A sphere of the picture is a round of the explanation.
  "{#n} document(s) within reach.": "문서 {n}개를 얻을 수 있습니다.",
  "Sphere 1: open from the start": "1단계: 처음부터 갈 수 있는 칸",
  "Sphere 2: with what is found in 1": "2단계: 1단계에서 주운 열쇠로 가는 칸",
  "Sphere {#n}": "{n}단계",
  "Sphere {#n} of {#last}": "{n}단계 / {last}단계",
  "After sphere {#n} the colours repeat.": "{n}단계 다음부터는 색이 되풀이됩니다.",
  "Its {#n} things are too many to draw.": "문, 열쇠, 문서가 {n}개나 되어 그리지 않았습니다.",
  "Out of reach": "갈 수 없는 칸",
  Key: "열쇠",
  "Door, with its key's letter": "문 (같은 알파벳의 열쇠로 열림)",
  Treasure: "문서",
  "key {.letter}": "열쇠 {letter}",
  "door {.door} for key {.key}": "문 {door}, 열쇠 {key} 필요",
};
