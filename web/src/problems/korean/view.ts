import { STATEMENTS } from "../statements.js";

const { sharks, racetrack, keys, monkey } = STATEMENTS;

/** The view's own words. */
export const view = {
  Problem: "문제",
  BOJ: "백준",
  Programmers: "프로그래머스",
  [sharks.title]: "어른 상어",
  [sharks.asks]:
    "상어들이 냄새를 남기며 움직이고, 한 칸에서 만나면 번호가 가장 작은 상어만 남습니다. 몇 초 뒤에 1번 상어만 남을까요?",
  [sharks.input]: "N M k, 격자 N줄, 상어 M마리의 방향, 상어마다 방향 우선순위 4줄 순서입니다.",
  [racetrack.title]: "경주로 건설",
  [racetrack.asks]:
    "직선 도로는 100원이고 코너마다 500원이 더 듭니다. 왼쪽 위에서 오른쪽 아래까지 잇는 최소 비용은 얼마일까요?",
  [racetrack.input]: "보드를 2차원 배열로, 또는 한 줄에 한 행씩 씁니다. 0은 빈칸, 1은 벽입니다.",
  [keys.title]: "열쇠",
  [keys.asks]:
    "열쇠가 있으면 같은 알파벳의 문을 모두 열 수 있습니다. 빌딩 밖에서 들어가 문서를 몇 개까지 얻을 수 있을까요?",
  [keys.input]:
    "케이스 수 다음에 케이스마다 h w, 지도 h줄, 가진 열쇠(없으면 0)를 씁니다. 지도에서 점은 빈칸, *는 벽, $는 문서, 대문자는 문, 소문자는 열쇠입니다.",
  [monkey.title]: "말이 되고픈 원숭이",
  [monkey.asks]:
    "원숭이는 한 칸씩 걷고, K번까지는 체스의 나이트처럼 뜁니다. 왼쪽 위에서 오른쪽 아래까지 최소 몇 번 만에 갈까요?",
  [monkey.input]: "K, W H, 격자 H줄 순서입니다. 0은 빈칸, 1은 벽입니다.",

  "Six sharks": "상어 여섯 마리",
  "Sharks that circle for ever": "끝없이 맴도는 상어",
  "A winding track": "구불구불한 경주로",
  "A track that fools one cost per cell": "칸마다 비용을 하나만 저장하면 틀리는 경주로",
  "Two buildings": "빌딩 두 채",
  "A monkey with three jumps": "세 번 뛸 수 있는 원숭이",

  Input: "입력",
  Paste: "붙여넣기",
  Clear: "지우기",
  "Paste an input, or drop a file": "입력을 붙여 넣거나 파일을 끌어다 놓으세요",
  "The clipboard gave no text. Paste into the field yourself.":
    "클립보드에서 텍스트를 읽지 못했습니다. 입력란에 직접 붙여 넣으세요.",
  "Of these files, only {file} is opened.": "여러 파일 중 {file} 파일만 열었습니다.",
  "an input of over {#n} characters needs the command line":
    "입력이 {n}자를 넘습니다. 이렇게 큰 입력은 명령어로 실행하세요",
  "Enforce the statement's limits": "문제의 제한 조건 검사",
  "Refuses an input that the judge would never give.":
    "채점 데이터에 나올 수 없는 입력을 걸러 냅니다.",
  "Run past 1,000 ticks": "1,000초가 지나도 계속 돌리기",
  "Tells a run that ends late from one that never ends.":
    "늦게 끝나는지, 영원히 끝나지 않는지 가려 줍니다.",
  "Go to line {#n}": "{n}번째 줄로 이동",

  "One answer for each of {#n} cases.": "테스트 케이스 {n}개의 답입니다.",
  Case: "테스트 케이스",
  "Case {#n}": "케이스 {n}",
  "Ends at tick {#n}": "{n}초에 끝남",
  "Never ends": "끝나지 않음",
  Undecided: "알 수 없음",
  "The judge's answer": "문제의 정답",
  "Copy the answer": "정답 복사",
  "The answer is copied.": "정답을 복사했습니다.",
  "Does it ever end?": "끝까지 돌려 보기",
  Explanation: "해설",
  "And {#n} more line(s), which --explain prints.":
    "나머지 {n}줄은 명령어에 --explain 옵션을 붙이면 볼 수 있습니다.",
  "A place is column,row, from 0,0 at the top left.": "좌표는 열,행 순서이고 왼쪽 위가 0,0입니다.",

  "Find a counterexample to your code": "내 코드의 반례 찾기",
  "On your computer, this finds a small input that your solution gets wrong.":
    "내 컴퓨터에서 아래 명령어를 실행하면 풀이가 틀리는 입력을 찾아 작게 줄여 줍니다.",
  "solution.cpp": "풀이.cpp",
  "Read the guide": "반례 찾기 안내서 읽기",
};
