/**
 * Why the library's readers refuse an input. A message is a cause and perhaps advice, which
 * `index.ts` joins. Only `{text}` is the user's own.
 */
export const errors = {
  "line {#line}: {*cause}": "{line}번째 줄: {cause}",
  "line {#line}, column {#column}: {*cause}": "{line}번째 줄 {column}번째 글자: {cause}",

  // Encodings.
  "the text is UTF-32": "UTF-32 파일은 읽을 수 없습니다",
  "the text starts as UTF-16 but is damaged": "UTF-16 파일이 손상되었습니다",
  "this is not text in a known encoding": "텍스트 파일이 아니거나 알 수 없는 인코딩입니다",
  "save it as UTF-8": "UTF-8로 저장하세요",

  // Lines of numbers.
  "the input is empty; it should start with {*what}":
    "입력이 비어 있습니다. 처음에 올 내용: {what}",
  "the input ends before {*what}": "입력이 중간에 끝났습니다. 다음에 올 내용: {what}",
  "expected {#n} number(s) for {*what}, but found {#found}":
    "수가 {n}개 있어야 하는데 {found}개 있습니다. 이 줄에 올 내용: {what}",
  "{text} is too large; this line should hold {*what}":
    "너무 큰 수입니다({text}). 이 줄에 올 내용: {what}",
  "{text} is not a whole number of 0 or more; this line should hold {*what}":
    "0 이상의 정수가 아닙니다({text}). 이 줄에 올 내용: {what}",
  "{text} follows the end of the input; {*hint}":
    "입력이 끝난 뒤에 내용이 더 있습니다({text}). {hint}",
  "a grid of {#w} × {#h} has no cells": "{w} × {h} 격자에는 칸이 없습니다",
  "a grid of {#w} × {#h} is over the limit of {#cells} cells and {#side} a side":
    "{w} × {h} 격자는 너무 큽니다. 전체 {cells}칸, 한 변 {side}칸까지 가능합니다",

  // The statements' limits.
  "{.name} is {#n}, but the statement allows {#least} to {#most}":
    "{name} = {n}인데, 문제의 제한은 {least} 이상 {most} 이하입니다",
  "{*name} is {#n}, but the statement allows {#least} to {#most}":
    "{name} = {n}인데, 문제의 제한은 {least} 이상 {most} 이하입니다",
  "{*fact}, but the statement guarantees it open": "{fact}. 문제의 조건대로라면 빈칸이어야 합니다",

  // The sharks.
  "the line `N M k`": "N M k",
  "row {#n} of the board": "격자의 {n}번째 행",
  "the sharks' headings": "각 상어의 방향",
  "shark {#n}'s preferences when heading {*way}": "{n}번 상어가 {way}을 볼 때의 우선순위",
  "M is {#m}, but the board holds 1 to {#most} sharks":
    "M = {m}인데, 이 격자에는 상어가 1마리부터 {most}마리까지 들어갑니다",
  "M is {#m}, but shark {#n} is not on the board": "M = {m}인데 격자에 {n}번 상어가 없습니다",
  "M is {#m}, and each shark has four rows of preferences":
    "상어는 {m}마리이고, 우선순위는 상어마다 4줄입니다",
  "there is no shark {#n}, since M is {#m}": "M = {m}이므로 {n}번 상어는 있을 수 없습니다",
  "shark {#n} is on the board twice, at {#here} and at {#there}":
    "{n}번 상어가 {here} 칸과 {there} 칸에 두 번 나옵니다",
  "{#n} comes twice in {*what}; list 1 to 4 once each":
    "{what}에 {n}번 방향이 두 번 나옵니다. 1부터 4까지 한 번씩 쓰세요",
  "{#n} is not a direction; write 1 up, 2 down, 3 left or 4 right":
    "{n}번 방향은 없습니다. 1은 위, 2는 아래, 3은 왼쪽, 4는 오른쪽입니다",
  "shark {#n} at {#cell} has no empty cell beside it, which the statement guarantees":
    "{cell}에 있는 {n}번 상어 옆에 빈칸이 없습니다. 문제의 조건대로라면 하나는 있어야 합니다",
  "a scent must last at least 1 tick, not 0": "냄새가 남는 시간 k는 1 이상이어야 합니다",
  "a scent that lasts {#k} ticks is over the limit of {#most}":
    "냄새가 남는 시간은 {most}초까지 가능한데 {k}초입니다",

  // The monkey.
  "K, the number of jumps": "말처럼 뛸 수 있는 횟수 K",
  "the line `W H`": "W H",
  "row {#n} of the board (`W H` makes it {#w} wide and {#h} high)":
    "격자의 {n}번째 행(가로 W = {w}, 세로 H = {h})",
  "`W H` makes it {#w} wide and {#h} high": "격자는 가로 W = {w}, 세로 H = {h}입니다",
  "{#n} is not a cell; write 0 for open or 1 for a wall":
    "칸에 쓸 수 없는 값입니다({n}). 빈칸은 0, 벽은 1로 쓰세요",

  // The keys.
  "the number of cases": "테스트 케이스 수",
  "the height": "높이 h",
  "the width": "너비 w",
  "the height and width of case {#case}": "케이스 {case}의 높이와 너비",
  "row {#n} of the {#h} in case {#case}": "케이스 {case}의 지도 {h}줄 중 {n}번째 줄",
  "the keys held in case {#case}, or 0 for none": "케이스 {case}에서 가진 열쇠(없으면 0)",
  "the first line says that the number of cases is {#n}":
    "첫 줄에 적힌 테스트 케이스는 {n}개입니다",
  "row {#n} of case {#case} has {#cells} cells, but its width is {#w}":
    "케이스 {case}의 지도 너비는 {w}칸인데 {n}번째 행은 {cells}칸입니다",
  "{text} is not a cell; is a row missing, or the height too large?":
    "지도에 쓸 수 없는 문자입니다({text}). 행이 빠졌거나 높이를 너무 크게 적지 않았나요?",
  "{text} is not a cell; a row holds . * $ and the letters a to z and A to Z":
    "지도에 쓸 수 없는 문자입니다({text}). 쓸 수 있는 것은 . * $ 기호와 알파벳입니다",
  "key {.key} is held twice, but the statement's held keys are distinct":
    "{key} 열쇠가 두 번 나옵니다. 문제의 조건대로라면 가진 열쇠는 서로 달라야 합니다",
  "expected the keys held in case {#case}, as small letters or 0 for none, but found {text}":
    "케이스 {case}에서 가진 열쇠를 소문자로 쓰고, 없으면 0을 쓰세요. 읽은 내용: {text}",

  // The racetrack, as an array.
  "the board, such as {example}": "{example} 형태의 보드",
  "the board is {#w} wide and {#h} high, but the statement guarantees a square":
    "보드가 가로 {w}칸, 세로 {h}칸입니다. 문제의 조건대로라면 정사각형이어야 합니다",
  "walls cut the goal off, but the statement guarantees a route":
    "벽에 막혀 도착점까지 갈 수 없습니다. 문제의 조건대로라면 경로가 있어야 합니다",
  "expected nothing after the board, but found {text}": "보드 뒤에 내용이 더 있습니다({text})",
  "expected {*what}, but found the end of the text":
    "입력이 중간에 끝났습니다. 다음에 올 내용: {what}",
  "expected {*what}, but found {text}":
    "여기에 올 수 없는 내용입니다({text}). 와야 할 내용: {what}",
  "expected a list of rows, such as [[0,0],[1,0]]": "[[0,0],[1,0]] 같은 2차원 배열이어야 합니다",
  "a list of rows, such as [[0,0],[1,0]]": "[[0,0],[1,0]] 같은 2차원 배열",
  "a row": "행",
  'a row or "{.bracket}"': '행 또는 "{bracket}"',
  'a number or "{.bracket}"': '수 또는 "{bracket}"',
  '"{.bracket}"': '"{bracket}"',
  "the lists are nested deeper than a board's rows and cells":
    "배열이 2차원보다 깊게 중첩되어 있습니다",
  "this is one flat list; a board is a list of rows, such as [[0,0],[1,0]]":
    "1차원 배열입니다. 보드는 [[0,0],[1,0]] 같은 2차원 배열이어야 합니다",
  "the board was printed with cells left out": "보드의 일부가 생략된 채 출력되어 있습니다",
  "there are no numbers; expected rows such as [[0,0],[1,0]]":
    "수가 하나도 없습니다. [[0,0],[1,0]] 같은 2차원 배열이어야 합니다",
  "{text} is neither 0 (open) nor 1 (a wall)":
    "칸에 쓸 수 없는 값입니다({text}). 빈칸은 0, 벽은 1로 쓰세요",
  "{text} is not a number": "수가 아닙니다({text})",
  "this row has no cells": "이 행에는 칸이 없습니다",
  "this row has {#n} cell(s) but the first has {#first}; all rows must be equally long":
    "첫 행은 {first}칸인데 이 행은 {n}칸입니다. 모든 행의 길이가 같아야 합니다",

  // The racetrack, as a table.
  "the comma in {text} could mark decimals or thousands; write a point or leave it out":
    "{text}의 쉼표가 소수점인지 천 단위 구분인지 알 수 없습니다. 마침표로 바꾸거나 빼세요",
  "this could be several rows, or one row with decimal commas; put each row on a line of its own, or write decimal points":
    "여러 행인지, 쉼표를 소수점으로 쓴 한 행인지 알 수 없습니다. 한 줄에 한 행씩 쓰거나 소수점을 마침표로 쓰세요",
  "beside decimal commas, this point could mark thousands; use one decimal mark, and none for thousands":
    "쉼표와 마침표가 섞여 있어 어느 쪽이 소수점인지 알 수 없습니다. 소수점은 한 가지만 쓰고 천 단위 구분은 빼세요",
  "this cell is empty; every cell needs a number, with no heading row or index column":
    "값이 없는 칸이 있습니다. 머리글 행이나 번호 열 없이 모든 칸에 수를 쓰세요",
  "this quoted cell holds a separator; write numbers with no mark for thousands":
    "따옴표 안에 구분자가 들어 있습니다. 천 단위 구분 없이 수만 쓰세요",
  "this row is not separated as the first is; write all rows in the same way":
    "이 행의 구분자가 첫 행과 다릅니다. 모든 행을 같은 방식으로 쓰세요",
};
