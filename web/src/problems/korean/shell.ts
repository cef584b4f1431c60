/** What every view has: navigation, the toolbar, the replay's controls, links and storage. */
export const shell = {
  Views: "화면",
  Routes: "경로",
  Fleets: "로봇",
  Levels: "레벨",
  Problems: "문제",
  Language: "언어",

  Examples: "예제",
  "Your work of {date}": "내 작업 ({date})",
  Open: "열기",
  "Files…": "파일…",
  "A folder…": "폴더…",
  Undo: "실행 취소",
  Redo: "다시 실행",
  Share: "공유",
  Save: "저장",
  "Everything, with the command": "전부 (명령어 포함)",
  "The input files": "입력 파일",
  "The answer": "정답",
  "Picture, as PNG": "PNG 그림 (영문)",
  "Picture, as SVG": "SVG 그림 (영문)",
  "Replay page": "재생 페이지 (영문)",
  "There is nothing to save yet.": "아직 저장할 것이 없습니다.",

  Board: "보드",
  Legend: "범례",
  Replay: "재생 조작",
  Play: "재생",
  Pause: "멈춤",
  "Step back": "한 단계 뒤로",
  "Step forward": "한 단계 앞으로",
  Moment: "재생 위치",
  Speed: "재생 속도",
  "Show all": "전체 보기",
  "Plain floor": "기본 바닥",
  "Colours of the floor": "바닥 색",
  "Zoom out": "축소",
  "Zoom in": "확대",
  Fit: "화면에 맞추기",

  "Searching…": "계산 중…",
  Cancel: "취소",
  "The search was cancelled.": "계산을 취소했습니다.",
  "Search again": "다시 계산",
  "The search could not be started.": "계산을 시작하지 못했습니다.",
  "gridwright failed: {reason}": "gridwright 내부 오류입니다: {reason}",

  "Command line": "명령어",
  "Copy the command": "명령어 복사",
  "The command is copied. Save gives you its files.":
    "명령어를 복사했습니다. 필요한 파일은 ‘저장’에서 받을 수 있습니다.",
  "Copy this": "아래 내용을 복사하세요",
  Done: "완료",
  Dismiss: "닫기",

  "Drop files or a folder. They stay in this browser.":
    "파일을 여기에 놓으세요. 브라우저 밖으로 전송되지 않습니다.",
  "Add {file}…": "{file} 추가…",
  "That is over {#n} files.": "파일은 한 번에 {n}개까지 열 수 있습니다.",
  "That is over {#n} MB.": "파일은 한 번에 {n}MB까지 열 수 있습니다.",

  "The link is copied. It holds all of this work.":
    "링크를 복사했습니다. 작업 내용이 모두 링크에 담겨 있습니다.",
  "The link has {#n} characters, so a chat or a mail may cut it short.":
    "링크 길이가 {n}자여서 메신저나 메일에서 잘릴 수 있습니다.",
  "This work is too large for a link. Save its files, and send those.":
    "링크에 담기에는 너무 큽니다. 파일로 저장해서 보내세요.",
  "This browser cannot keep your work, so save it or share it before you leave.":
    "이 브라우저에는 작업을 보관할 수 없습니다. 나가기 전에 저장하거나 공유하세요.",
  "This link cannot be opened: {*cause}.": "링크를 열 수 없습니다. {cause}.",
  "Your saved work is kept, but cannot be opened: {*cause}.":
    "저장된 작업은 남아 있지만 열 수 없습니다. {cause}.",
  "it names no view": "없는 화면을 가리킵니다",
  "it is damaged": "내용이 손상되었습니다",
  "it is damaged, or was cut short": "내용이 손상되었거나 중간에 잘렸습니다",
  "it comes from a later version of the playground": "더 새로운 버전에서 만든 것입니다",
  "it holds over {#n} MB": "내용이 {n}MB를 넘습니다",
  "it holds too many values": "담긴 값이 너무 많습니다",
  "it is not as it should be": "형식이 올바르지 않습니다",
  "{field} is not as it should be": "{field} 항목이 올바르지 않습니다",
};
