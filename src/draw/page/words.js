// Every text on the page, as [English, Korean]. {name} is filled in from the step.
"use strict";

const WORDS = {
  language: ["한국어", "English"],
  play: ["Play", "재생"],
  pause: ["Pause", "일시 정지"],
  first: ["To the start", "처음으로"],
  back: ["One step back", "한 단계 뒤로"],
  next: ["One step on", "한 단계 앞으로"],
  last: ["To the end", "끝으로"],
  speed: ["Speed", "속도"],
  rate: ["{value}/s", "초당 {value}"],
  code: ["Pseudocode", "의사 코드"],
  stack: ["Call stack", "호출 스택"],
  counters: ["Counters", "카운터"],
  empty: ["(empty)", "(비어 있음)"],
  more: ["… and {value} more", "… 외 {value}개"],
  keys: [
    "Keys: Space play or pause · ← → step · PgUp PgDn jump · Home End · + − speed · M method · L language",
    "단축키: Space 재생/일시 정지 · ← → 한 단계 · PgUp PgDn 건너뛰기 · Home End · + − 속도 · M 방법 · L 언어",
  ],
  steps: ["Steps", "단계"],
  calls: ["Calls", "호출 횟수"],
  deepest: ["Deepest stack", "최대 깊이"],
  marked: ["Cells marked", "표시한 칸"],
  deadEnds: ["Dead ends", "막다른 칸"],
  blobs: ["Blobs", "블롭 수"],
  largest: ["Largest blob", "가장 큰 블롭"],
  read: ["Cells read", "읽은 칸"],
  white: ["White leaves", "흰색 리프"],
  dark: ["Dark leaves", "검은색 리프"],
  routes: ["Routes", "경로 수"],
  wall: ["wall", "벽"],
  onPath: ["on the path", "경로 위"],
  deadEnd: ["dead end", "막다른 칸"],
  current: ["this step", "현재 단계"],
  uncounted: ["not counted yet", "아직 세지 않음"],
  counted: ["counted", "센 칸"],
  finished: ["leaf", "리프"],
  waiting: ["calls on the stack", "스택에 있는 호출"],
  tried: ["route being tried", "시도 중인 경로"],
  laid: ["finished route", "완성된 경로"],
  before: ["Check before the call", "호출 전에 검사"],
  entry: ["Check on entry", "진입할 때 검사"],
  one: ["One blob", "블롭 하나"],
  all: ["All blobs", "모든 블롭"],
  topDown: ["Top-down", "하향식"],
  bottomUp: ["Bottom-up", "상향식"],
  loop: ["Loop", "반복문"],
  greedy: ["Topmost first", "위쪽 우선"],
};

const SENTENCES = {
  call: ["A call begins for {cell}.", "{cell} 칸에 대한 호출을 시작합니다."],
  outside: ["{cell} is outside the grid.", "{cell} 칸은 격자 밖입니다."],
  blocked: ["{cell} is a wall.", "{cell} 칸은 벽입니다."],
  seen: ["{cell} has been visited already.", "{cell} 칸은 이미 방문했습니다."],
  mark: ["Mark {cell}, so that no call tries it again.", "다시 시도하지 않도록 {cell} 칸을 표시합니다."],
  fail: [
    "Nothing leads on from {cell}. It stays marked, and the call returns false.",
    "{cell} 칸에서는 더 갈 곳이 없습니다. 표시는 그대로 두고 false를 반환합니다.",
  ],
  succeed: [
    "A neighbour found the way, so the call for {cell} returns true too.",
    "이웃 칸이 길을 찾았으므로 {cell} 칸의 호출도 true를 반환합니다.",
  ],
};

const JOB_WORDS = {
  path: {
    heading: ["Is there a way through?", "빠져나갈 길이 있을까?"],
    start: [
      "Search from S to E, trying up, right, down and left in turn.",
      "S에서 E까지 위, 오른쪽, 아래, 왼쪽 순서로 시도하며 탐색합니다.",
    ],
    arrive: ["{cell} is the goal: return true.", "{cell} 칸이 출구입니다. true를 반환합니다."],
    done: [
      "Yes: a path of {cells} cells, so of length {length}. The shortest has length {shortest}.",
      "길이 있습니다. {cells}칸, 길이 {length}의 경로입니다. 최단 경로의 길이는 {shortest}입니다.",
    ],
    none: ["No: there is no path.", "길이 없습니다."],
    aside: ["The two forms, to the end", "두 가지 형태 비교 (끝까지 실행)"],
    lesson: [
      "Both visit the same cells. Checking on entry makes more calls, but it also checks the start.",
      "두 형태 모두 같은 칸을 방문합니다. 진입할 때 검사하면 호출은 늘지만 시작 칸도 저절로 검사됩니다.",
    ],
  },
  blobs: {
    heading: ["What is connected?", "무엇이 연결되어 있을까?"],
    start: [
      "A blob's size at a cell is 1, plus the size at each of its {neighbours} neighbours.",
      "한 칸에서 센 블롭의 크기는 1에 이웃 {neighbours}칸에서 센 크기를 더한 값입니다.",
    ],
    outside: ["{cell} is outside the grid: return 0.", "{cell} 칸은 격자 밖입니다. 0을 반환합니다."],
    blocked: ["{cell} is background: return 0.", "{cell} 칸은 배경입니다. 0을 반환합니다."],
    seen: ["{cell} has been counted already: return 0.", "{cell} 칸은 이미 세었습니다. 0을 반환합니다."],
    mark: ["Mark {cell}, so that it counts only once.", "한 번만 세도록 {cell} 칸을 표시합니다."],
    succeed: ["The call for {cell} returns {value}.", "{cell} 칸의 호출이 반환하는 값은 {value}입니다."],
    blob: ["Blob {blobs} is complete. Its area is {value}.", "{blobs}번 블롭을 다 세었습니다. 크기는 {value}입니다."],
    done: ["Blobs: {blobs}. The largest has area {largest}.", "블롭은 {blobs}개이고, 가장 큰 블롭의 크기는 {largest}입니다."],
    doneOne: ["The blob at that cell has area {marked}.", "그 칸이 속한 블롭의 크기는 {marked}입니다."],
    aside: ["Why it ends", "재귀가 끝나는 이유"],
    lesson: [
      "A cell is marked before its neighbours are asked. Otherwise two neighbours would ask each other for ever.",
      "이웃을 호출하기 전에 먼저 칸을 표시합니다. 그러지 않으면 두 이웃이 서로를 끝없이 호출합니다.",
    ],
  },
  quadtree: {
    heading: ["Which uniform squares is it made of?", "어떤 단색 정사각형으로 이루어져 있을까?"],
    start: ["Cut the sheet into squares of one colour.", "종이를 한 가지 색의 정사각형으로 자릅니다."],
    call: ["A call begins for the {block} block at {cell}.", "{cell}의 {block} 블록에 대한 호출을 시작합니다."],
    check: ["Read the {block} block at {cell}. Cells read: {value}.", "{cell}의 {block} 블록에서 {value}칸을 읽습니다."],
    leaf: ["The {block} block at {cell} is a leaf.", "{cell}의 {block} 블록은 리프입니다."],
    split: ["The {block} block at {cell} is mixed, so it is cut in four.", "{cell}의 {block} 블록은 색이 섞여 있어 넷으로 자릅니다."],
    merge: ["The quarters of the {block} block at {cell} are alike, so they merge.", "{cell}의 {block} 블록은 네 조각의 색이 같아 하나로 합칩니다."],
    succeed: ["All quarters of the {block} block at {cell} are done.", "{cell}의 {block} 블록의 네 조각을 모두 마쳤습니다."],
    level: ["Move on to blocks of {block}.", "{block} 블록으로 넘어갑니다."],
    done: ["Leaves: {white} white (unselected) and {dark} dark (selected).", "리프는 흰색(선택 안 됨) {white}개, 검은색(선택됨) {dark}개입니다."],
    aside: ["The three methods, to the end", "세 가지 방법 비교 (끝까지 실행)"],
    lesson: [
      "Top-down stops early on large squares, but may read a cell once for each level. The other two read each cell once, and must count the root too, for a sheet of one colour.",
      "하향식은 큰 정사각형에서 일찍 끝나지만 같은 칸을 단계마다 다시 읽을 수 있습니다. 나머지 두 방법은 각 칸을 한 번만 읽으며, 종이가 한 가지 색일 때는 루트도 세어야 합니다.",
    ],
  },
  routes: {
    heading: ["How many routes cross it?", "몇 개의 경로가 가로지를 수 있을까?"],
    start: [
      "From each row in turn, go right: first up-right, then straight, then down-right.",
      "맨 위 행부터 차례로 오른쪽 위, 오른쪽, 오른쪽 아래 순서로 시도하며 나아갑니다.",
    ],
    arrive: ["{cell} is in the last column: route {routes} is laid.", "{cell} 칸은 마지막 열입니다. {routes}번 경로가 완성되었습니다."],
    done: ["Routes: {routes}. No more can cross.", "경로는 {routes}개이며, 더는 놓을 수 없습니다."],
    aside: ["Why topmost first wins", "위쪽 우선이 최선인 이유"],
    lesson: [
      "Take any best set of routes, in order from the top. Swap its first for the topmost route there is: that lies nowhere lower, so it meets none of the others, and the set is as large as before. The same holds for the second, and so on. A dead end stays marked, since later routes have only less room.",
      "최적의 경로 집합을 위에서부터 차례로 놓고, 첫 경로를 가능한 가장 위쪽 경로로 바꿔 봅시다. 새 경로는 어디서도 더 아래로 가지 않으므로 다른 경로와 만나지 않고, 경로 수도 그대로입니다. 두 번째부터도 마찬가지입니다. 나중 경로는 쓸 수 있는 칸이 줄기만 하므로 막다른 칸의 표시는 지우지 않습니다.",
    ],
  },
};

// Each line is [the actions that light it, English, Korean].
const COUNT_CODE = [
  ["call", "count(cell):", "count(칸):"],
  ["outside", "  if cell is outside: return 0", "  if 격자 밖: return 0"],
  ["blocked", "  if cell is background: return 0", "  if 배경: return 0"],
  ["seen", "  if cell is counted: return 0", "  if 이미 센 칸: return 0"],
  ["mark", "  mark cell as counted", "  센 칸으로 표시"],
  ["succeed", "  return 1 + count(each neighbour)", "  return 1 + 각 이웃의 count 합"],
];

const entryCode = (name) => [
  ["call", `${name}(cell):`, `${name}(칸):`],
  ["outside", "  if cell is outside: return false", "  if 격자 밖: return false"],
  ["blocked", "  if cell is a wall: return false", "  if 벽: return false"],
  ["seen", "  if cell is marked: return false", "  if 표시된 칸: return false"],
  ["mark", "  mark cell", "  칸을 표시"],
];

const CODE = {
  before: [
    ["call", "search(cell):", "search(칸):"],
    ["mark", "  mark cell", "  칸을 표시"],
    ["arrive", "  if cell is the goal: return true", "  if 출구: return true"],
    ["", "  for next in up, right, down, left:", "  for 다음 in 위, 오른쪽, 아래, 왼쪽:"],
    ["outside blocked seen", "    if next is inside, open, unmarked:", "    if 다음이 격자 안의 표시 없는 통로:"],
    ["succeed", "      if search(next): return true", "      if search(다음): return true"],
    ["fail", "  mark as a dead end; return false", "  막다른 칸으로 표시; return false"],
  ],
  entry: [
    ...entryCode("search"),
    ["arrive", "  if cell is the goal: return true", "  if 출구: return true"],
    ["", "  for next in up, right, down, left:", "  for 다음 in 위, 오른쪽, 아래, 왼쪽:"],
    ["succeed", "    if search(next): return true", "    if search(다음): return true"],
    ["fail", "  mark as a dead end; return false", "  막다른 칸으로 표시; return false"],
  ],
  one: COUNT_CODE,
  all: [
    ...COUNT_CODE,
    ["", "for each filled cell not counted yet:", "for 아직 세지 않은 각 칸:"],
    ["blob", "  add a blob of count(cell) cells", "  크기가 count(칸)인 블롭 추가"],
  ],
  topDown: [
    ["call", "cut(block):", "cut(블록):"],
    ["check", "  read its cells until one differs", "  다른 색이 나올 때까지 칸을 읽음"],
    ["leaf", "  if none does: it is a leaf; return", "  if 모두 같은 색: 리프; return"],
    ["split", "  for each quarter: cut(quarter)", "  for 각 조각: cut(조각)"],
    ["succeed", "  return", "  return"],
  ],
  bottomUp: [
    ["call", "colour(block):", "colour(블록):"],
    ["check", "  if it is one cell: return its colour", "  if 한 칸: return 그 칸의 색"],
    ["", "  ask colour(quarter) of each quarter", "  각 조각의 colour(조각)을 구함"],
    ["merge", "  if all are one colour: return it", "  if 모두 같은 색: return 그 색"],
    ["leaf", "  each uniform quarter is a leaf", "  단색인 조각은 각각 리프"],
    ["split", "  return mixed", "  return 섞임"],
    ["root", "if colour(root) is not mixed: a leaf", "if colour(루트)가 단색: 루트가 리프"],
  ],
  loop: [
    ["check", "each cell is a block of its colour", "각 칸은 자기 색의 블록"],
    ["level", "for size in 2, 4, 8, …:", "for 크기 in 2, 4, 8, …:"],
    ["", "  for each block of that size:", "  for 그 크기의 각 블록:"],
    ["merge", "    if its quarters are alike: merge", "    if 네 조각이 같은 색: 합침"],
    ["leaf", "    else: uniform quarters are leaves", "    else: 단색인 조각은 각각 리프"],
    ["split", "          and the block is mixed", "          블록은 섞임"],
    ["root", "if the root is not mixed: a leaf", "if 루트가 단색: 루트가 리프"],
  ],
  greedy: [
    ...entryCode("lay"),
    ["arrive", "  if in the last column: return true", "  if 마지막 열: return true"],
    ["", "  for next in ↗, →, ↘:", "  for 다음 in ↗, →, ↘:"],
    ["succeed", "    if lay(next): return true", "    if lay(다음): return true"],
    ["fail", "  return false", "  return false"],
    ["", "for each row: lay(its first cell)", "for 각 행: lay(그 행의 첫 칸)"],
  ],
};
