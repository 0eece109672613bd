### Korean. No native speaker has checked it yet.
###
### No particle may depend on a name or a number, so a name takes 님 and a number takes its counter.
### One word for one thing:
###   room 방, host 방장, seat 자리, join 참가, watch 관전, turn 턴, square 칸, finish 결승점,
###   loot 전리품, claim 줍기, catch 잡기, ranked 랭크, casual 친선, key 계정 키, mute 차단,
###   report 신고

## This language

language-name = 한국어
language-label = 언어 (Language)
list-separator = ,{ " " }
suggested-manners = 용감한 날쌘 영리한 신나는 꼬마 씩씩한 명랑한 느긋한 졸린 배고픈 당돌한 행운의
suggested-animals = 수달 여우 까치 두더지 호랑이 두꺼비 참새 토끼 물개 다람쥐 너구리 고양이
suggested-name = { $manner } { $animal }

## Parts of sentences

part-subject =
    { $me ->
        [name] 내가
       *[nobody] { $name }님이
    }
part-object =
    { $me ->
        [name] 나를
       *[nobody] { $name }님을
    }
part-possessive =
    { $me ->
        [name] 내
       *[nobody] { $name }님의
    }
part-other-subject =
    { $me ->
        [other] 내가
       *[nobody] { $other }님이
    }
part-other-possessive =
    { $me ->
        [other] 내
       *[nobody] { $other }님의
    }
part-item-object =
    { $item ->
        [pearl] 진주를
        [shield] 방패를
        [anvil] 모루를
       *[other] { item-name }을
    }

## Words of the game

item-name =
    { $item ->
        [coin] 코인
        [pearl] 진주
        [lantern] 랜턴
        [sword] 검
        [shield] 방패
        [crown] 왕관
        [anvil] 모루
       *[other] { $item }
    }
item-count = { item-name } { $quantity }개
item-caption =
    { $item ->
        [coin] 1칸 조절
        [pearl] 뒤집기
        [lantern] 함정 점프
        [sword] 모두 잡기
        [shield] 방어
        [crown] 눈 합산
       *[anvil] 기절
    }
item-use =
    { $item ->
        [coin] 한 칸 더 가거나 덜 갑니다
        [pearl] 주사위를 뒤집습니다 (1은 6, 2는 5)
        [lantern] 함정(뒤로, 쉬기)을 점프로 바꿉니다
        [sword] 지나치는 상대를 모두 잡습니다
        [shield] 잡기나 모루를 한 번 막고 깨집니다
        [crown] 두 주사위의 합만큼 갑니다
       *[anvil] 선두 상대를 한 턴 기절시킵니다
    }
item-explained = { item-name }: { item-use }.
mode-name =
    { $mode ->
        [tactics] 전략
       *[simple] 간단
    }
level-name =
    { $level ->
        [easy] 쉬움
        [hard] 어려움
       *[normal] 보통
    }
room-phase =
    { $phase ->
        [playing] 게임 중
       *[waiting] 대기 중
    }
count-wins = { $wins }승
count-gold = { $gold }골드
count-kilograms = { $weight }kg
remark-you = 나
remark-host = 방장
remark-away = 자리 비움
remark-left = 같은 방에 없음
remark-reported = 신고함
title-quick-match = 빠른 대전
title-create = 방 만들기
title-public-rooms = 공개 방
title-standings = 순위표
title-stash = 내 창고
title-past-games = 지난 게임
title-help = 게임 방법
title-chat = 채팅
title-people = 차단·신고
title-players = 플레이어
title-loot = 전리품
title-bag = 가방
title-replay = 다시 보기
title-your-key = 내 계정 키
title-your-turn = 내 턴!
label-name = 이름
label-gold = 골드
label-rating = 레이팅
label-seats = 인원
label-squares = 칸 수
label-after-catch = 잡은 뒤

## What happens in a game

event-moved =
    { part-subject } { $how ->
        [spent] { part-item-object } 써서 { $steps }칸 간 뒤
       *[rolled] { $steps }칸 가서
    } { $effect ->
        [finish] 결승점에 도착했습니다!
        [jump] { $landing }번 칸에서 { $to }번 칸으로 점프했습니다.
        [back] { $to }번 칸으로 되돌아갔습니다.
        [skip] { $to }번 쉬기 칸에 멈췄습니다.
       *[go] { $to }번 칸에 멈췄습니다.
    }
event-rested = { part-subject } 한 턴 쉬었습니다.
event-caught = { part-other-subject } { $square }번 칸에서 { part-object } 잡았습니다!
event-fell-back = { part-subject } { $to }번 칸으로 밀려났습니다.
event-fell-back-and-spilled = { part-subject } { $to }번 칸으로 밀려나며 { part-item-object } 떨어뜨렸습니다.
event-stunned = { part-other-subject } 모루로 { part-object } 기절시켰습니다!
event-blocked = { part-possessive } 방패가 { part-other-possessive } 공격을 막고 깨졌습니다!
event-claimed = { part-subject } { item-count }를 주웠습니다.
event-resigned = { part-subject } 기권했습니다.
event-won = { part-subject } 이겼습니다!
event-no-winner = 승자 없이 게임이 끝났습니다.
event-auto-timeout =
    { $me ->
        [name] 시간이 다 되어 서버가 대신 움직였습니다.
       *[nobody] 시간이 다 되어 서버가 { $name }님 대신 움직였습니다.
    }
event-auto-away =
    { $me ->
        [name] 자리를 비워서 서버가 대신 움직였습니다.
       *[nobody] 자리를 비운 { $name }님 대신 서버가 움직였습니다.
    }
turn-of-other = { $name }님의 턴입니다.
turn-with-dice = 내 턴입니다. 주사위는 { $first }, { $second }입니다.

## A move that could be made

choice =
    { $how ->
        [spent] { part-item-object } 써서 { $steps }칸 간 뒤
       *[took] { $steps }칸 가서
    } { $effect ->
        [finish] 승리합니다.
        [jump] { $to }번 칸으로 점프합니다.
        [back] { $to }번 칸으로 되돌아갑니다.
        [skip] { $to }번 칸에서 한 턴 쉽니다.
       *[go] { $to }번 칸에 멈춥니다.
    }
choice-catches = { $name }님을 잡습니다.
choice-stuns = { $name }님을 기절시킵니다.
choice-breaks-shield = { $name }님의 방패를 깹니다.

## Claims

claim-too-late = { $name }님이 { item-count }를 먼저 주웠습니다.
claim-too-heavy = 너무 무겁습니다. 가방에 { item-count }를 넣을 수 없습니다.
claim-once-a-round = 한 번 주우면 내 말을 움직인 뒤에 다시 주울 수 있습니다.
claim-once-a-move = 한 번 주우면 누군가 움직인 뒤에 다시 주울 수 있습니다.

## How a game counts

fairness-fair = 공정한 주사위: 게임이 시작된 뒤에는 아무도 눈을 바꿀 수 없었습니다.
fairness-own-dice = 플레이어가 각자 주사위를 굴린 게임이라 검증할 수 없습니다.
fairness-no-commitment = 공정하지 않은 게임: 서버가 주사위를 미리 확정하지 않았습니다.
fairness-changed-seed = 공정하지 않은 게임: 서버가 시드를 바꿨습니다.
fairness-changed-dice = 공정하지 않은 게임: 서버가 주사위 눈을 바꿨습니다.
casual-because =
    { $reason ->
        [daily_limit] 같은 네트워크 주소의 상대와 랭크 게임을 오늘 30판 한 플레이어가 있어 친선 게임으로 진행됩니다.
        [no_clock] 한 턴에 2분 넘게 쓸 수 있는 공개 방이라 친선 게임으로 진행됩니다.
        [too_few] 남은 사람이 두 명보다 적어 이 게임은 순위에 반영되지 않습니다.
        [abandoned] 끝까지 진행되지 않아 이 게임은 순위에 반영되지 않습니다.
       *[other] 친선 게임이라 순위에 반영되지 않습니다.
    }
result-ranked = 이 게임은 순위에 반영됩니다.
nothing-ranked-yet = 아직 없습니다. 봇을 뺀 두 명 이상이 기본 게임판과 기본 가방 크기로 플레이한 게임만 기록됩니다.
no-past-games = 아직 이 서버에서 끝낸 게임이 없습니다.

## In a room

room-left =
    { $why ->
        [kicked] 방에서 강제 퇴장되었습니다.
        [absent] 자리를 비워서 방에서 나가게 되었습니다.
        [closed] 방이 닫혔습니다.
       *[chose] 방에서 나왔습니다.
    }
room-moved = 혼자 기다리고 있어서 다른 플레이어가 있는 방으로 옮겨졌습니다.
room-waits-for-database = 서버가 데이터베이스를 기다리는 중입니다. 게임을 잠시 멈춥니다.
room-left-alone = 첫 턴을 하기 전에 다른 플레이어가 모두 나갔습니다.
room-starts-in = { $seconds }초 뒤에 게임이 자동으로 시작됩니다.
room-seat-wishes = 관전자 { $count }명이 자리를 기다립니다.
room-next-free-seat = 자리가 나면 참가합니다.
rule-mode = { mode-name } 모드.
rule-new-boards = 매번 바뀌는 { $size }칸 게임판.
rule-fixed-board = 고정된 { $size }칸 게임판.
rule-capacity = 가방 { $capacity }kg.
rule-turn =
    { $seconds ->
        [0] 시간 제한 없음.
       *[other] 한 턴 { $seconds }초.
    }
rule-catch =
    { $catch ->
        [apply] 잡은 뒤에도 칸 효과 적용.
       *[ignore] 잡으면 이동 끝.
    }
rule-public =
    { $public ->
        [yes] 공개 방.
       *[no] 비공개 방.
    }
option-catch =
    { $catch ->
        [apply] 칸 효과 적용
       *[ignore] 이동 끝
    }
option-public =
    { $public ->
        [yes] 누구나
       *[no] 친구만
    }
option-who-can-join = 참가 대상
ask-leave = 방에서 나갈까요?
ask-report = { $name }님을 신고할까요?
report-cost = 신고하면 이 사람의 채팅이 차단되고, 방의 최근 채팅이 서버 운영자에게 전달됩니다.
report-stored = 감사합니다. { $name }님을 운영자에게 신고하고 차단했습니다.
report-unanswered = 연결이 끊겨 신고가 전달되지 않았을 수 있습니다. 다시 신고할 수 있습니다.
ask-start-without = 자리를 비운 { $count }명({ $names })은 지금 시작하면 방에서 나가게 됩니다.
key-warning = 계정 키를 아는 사람은 누구나 내 계정으로 플레이할 수 있습니다. 아무에게도 보여 주지 마세요.

## A match

option-wins = 승부 방식
option-wins-value =
    { $wins ->
        [0] 계속 하기
       *[other] { $wins }선승
    }
rule-wins = 먼저 { $wins }승을 하면 챔피언.
match-champion = { part-subject } 챔피언입니다!
match-next = 다음 게임부터 새 승부가 시작됩니다.
rules-changed = 방장이 설정을 바꿨습니다.
title-change-rules = 설정 변경

## A review. $squares has one decimal

review-turning-point =
    { $cause ->
        [good] 승부처({ $move }수, 행운): { $event }
        [bad] 승부처({ $move }수, 불운): { $event }
        [choice] 승부처({ $move }수, 실수): { $event }
       *[even] 승부처({ $move }수): { $event }
    }
review-luck =
    { $luck ->
        [good] 주사위 운이 좋아 { $squares }칸 이득을 봤습니다.
        [bad] 주사위 운이 나빠 { $squares }칸 손해를 봤습니다.
       *[even] 주사위 운은 보통이었습니다.
    }
review-plain-way = { $steps }칸 가기
review-item-way = { item-name } 쓰고 { $steps }칸 가기
review-costliest = 가장 아쉬운 수({ $move }수): { $played } 대신 { $better } 쪽이 { $squares }칸만큼 나았습니다.
review-flawless = 크게 아쉬운 수는 없었습니다.
review-roll =
    { $move }수, { $name }님: 주사위는 { $luck ->
        [good] 평균보다 { $squares }칸 좋았습니다.
        [bad] 평균보다 { $squares }칸 나빴습니다.
       *[even] 보통이었습니다.
    }
review-choice = { $move }수, { $name }님: ✗ 대신 ✓ 쪽이 { $squares }칸만큼 나았습니다.

## The daily race

title-daily = 오늘의 경주
daily-goal = 오늘의 경주! 기준은 { $par }턴입니다. 전리품은 내 턴에 움직이기 전에 주우세요.
daily-progress = { $turn }턴, 기준 { $par }턴
daily-outcome =
    { $outcome ->
        [won] { $turns }턴 만에 승리, 기준 { $par }턴.
        [lost] { $turns }턴 만에 패배, 기준 { $par }턴.
       *[left] 끝내지 못함, 기준 { $par }턴.
    }
daily-streak = { $days }일 연속 참가.
daily-practice = 연습 게임이었습니다. 오늘 경주의 첫 도전만 기록됩니다.
daily-tomorrow = 내일은 새 경주가 열립니다.
daily-grab-on-turn = 내 턴에만 줍기
daily-share-title = lootrace 오늘의 경주 { $date }
daily-copied = 결과를 복사했습니다. 채팅방에 붙여 넣으세요.

## The page: the first screen

page-description = 1~8명이 함께하는 전리품 주사위 경주.
page-preview-title = lootrace 한 판 하러 오세요
page-own-storage = 이 앱은 계정 키를 따로 저장합니다. 브라우저에서 플레이한 적이 있다면 그곳의 ‘내 정보’에서 계정 키를 복사해 여기의 ‘내 정보’에 입력하세요.
page-too-old = 브라우저가 너무 오래되었습니다. Chrome·Edge 108, Safari 16, Firefox 121 이상을 사용하세요.
page-needs-script = JavaScript가 필요합니다. 설정에서 켠 뒤 새로고침하세요.
page-tagline = 결승점까지 달리고, 전리품은 먼저 주우세요!
page-load-failed = 게임의 일부를 불러오지 못했습니다.
page-load-again = 다시 불러오기
page-language-failed = 언어를 불러오지 못했습니다. 다시 시도하세요.
page-level-record = { $games }전 { $wins }승
page-level-unplayed = 전적 없음
page-level-picker = 봇 난이도
page-your-name = 내 이름
page-bad-code = 방 코드는 영문과 숫자 여섯 자리입니다. 다시 확인하세요.
page-invited = { $code } 방에 초대받았습니다.
page-looking-for-room = { $code } 방을 찾는 중…
page-take-seat = 참가하기
page-watch = 관전
page-not-now = 나중에
page-room-code = 방 코드
page-tactics-detail = 주사위 2개와 아이템
page-simple-detail = 주사위 1개, 운 대결
page-mode-picker = 모드
page-play-bots = 봇과 대전
page-join = 참가
page-you = 내 정보
page-stash = 창고
page-key-during-game = 게임 중에는 계정 키를 바꿀 수 없습니다. 게임을 끝내거나 나간 뒤 링크를 다시 여세요.
page-back-to-game = 게임으로 돌아가기
page-key-only-own = 내 키가 맞을 때만 사용하세요. 링크를 만든 사람도 이 키로 플레이할 수 있습니다.
page-key-is-kept = 지금 쓰는 { $name }님의 계정 키는 보관되며, 내 정보에서 되돌릴 수 있습니다.
page-will-leave-room = { $code } 방에서 나가게 됩니다.
page-use-key = 이 키 사용
page-link-has-key = 계정 키가 담긴 링크입니다.
page-link-has-key-for = { $name }님의 계정 키가 담긴 링크입니다.
page-play-here = 여기서 플레이
page-try-again = 다시 시도
page-returning = { $code } 방으로 돌아가는 중…
page-slow = 서버의 응답을 기다리는 중…
page-out-of-reach = 서버에 연결할 수 없습니다.
page-redialling = 다시 연결하는 중…
page-check-network = 계속 안 되면 네트워크를 확인하거나 방장에게 물어보세요.
page-request-waits = 요청은 다시 연결되면 처리됩니다.
page-from-operator = 운영자 공지
page-dismiss-notice = 공지 닫기

## The page: what the server's answers mean

page-chat-given-back = 마지막 채팅이 전송되지 않았을 수 있어 입력란에 되돌려 놓았습니다.
page-key-link-cut = 링크의 계정 키가 잘려 있습니다. 링크를 다시 복사하거나 스캔하세요.
page-link-without-code = 링크에 방 코드가 없습니다. 코드를 입력하거나 새 링크를 받으세요.
page-renamed = 운영자가 이름을 바꿨습니다. 새 이름은 { $name }입니다.
page-key-in-use = 이제 그 계정 키를 씁니다. 이름은 { $name }입니다.
page-name-fixed-by-seat = 내 이름은 { $name }입니다. 방에 참가 중일 때는 바꿀 수 없습니다.
page-name-fixed-by-operator = 내 이름은 { $name }입니다. 운영자가 정한 이름이라 바꿀 수 없습니다.
page-key-unknown = 이제 이름은 { $name }입니다. 그런데 이 서버에는 그 계정 키의 기록이 없습니다. 플레이한 적이 있다면 잘못 입력한 것이니, 다시 입력하거나 내 정보에서 되돌리세요.
page-seat-gone = 자리가 없어져서 관전 중입니다.
page-name-taken = 그 방에 이름이 같은 사람이 있습니다. 이름을 바꾼 뒤 다시 시도하세요.
page-join-again = 다시 참가할 수 있습니다.
page-join-another = 새 게임을 시작하거나 다른 방에 참가하세요.
page-tap-outdated = 그사이 상황이 바뀌어 방금 누른 것은 취소되었습니다.
page-bad-name = 이름은 #과 쉼표 없이 1~16자로 입력하세요.

## The page: the table

page-board = 게임판
page-start-square = 출발
page-my-piece = 나
page-goal = 결승점인 { $square }번 칸에 먼저 도착하면 이깁니다.
page-turn-of = { $name }님의 턴
page-first-move =
    { $mode ->
        [tactics] 빛나는 칸이나 주사위를 눌러 결승점까지 달리세요!
       *[simple] 굴리기를 눌러 결승점까지 달리세요!
    }
page-first-loot = 남보다 먼저 전리품을 눌러 주우세요!
page-first-item = 아이템이 그려진 칸을 누르면 그 아이템을 써서 이동합니다.
page-show-log = 진행 기록 보기
page-log = 진행 기록
page-another-table = 다른 방 찾기
page-watchers = { $count }명 관전 중
page-watching = 관전 중입니다.
page-seat-after-game = 이 게임이 끝나면 참가합니다.
page-choice-hits = { $name }님을 공격합니다.
page-idle-square = 이번에는 그 칸의 효과가 없습니다.
page-got = { item-count }를 주웠습니다!
page-worth = { $gold }골드어치입니다.
page-loot-lies = 전리품이 떨어졌습니다: { item-count }.
page-pile = { item-count } 줍기. { $weight }kg, { $gold }골드. { $drops }묶음 남았습니다.
page-empty-pile = { item-name } 없음.
page-heavy = 무거움
page-grab-freely = 눌러서 줍기
page-grab-ready = 지금 줍기 가능
page-grab-after-any-move = 누군가 움직이면 줍기
page-grab-after-own-move = 움직인 뒤 줍기 가능
page-ways = { $square }번 칸으로 가는 방법
page-choose-way = { $square }번 칸으로 가는 { $count }가지 방법 중 하나를 고르세요.
page-your-bag = 내 가방
page-bag-becomes-gold = 끝까지 남은 아이템은 골드가 됩니다.
page-bag-holds = 가방에 든 것: { $items }.
page-bag-empty = 가방이 비어 있습니다.
bag-load = { $weight }/{ $capacity }kg
page-die-shows = 주사위 눈은 { $pips }입니다.
page-die-wins = 승리!
page-die-to = { $square }번 칸
page-miss-turn = 한 턴 쉬기
page-roll = 굴리기
page-come-back = 자리 비움 상태입니다. 돌아가기
page-spend = 아이템
page-resigned = 기권
page-resting = 쉬는 중
page-square = { $square }번 칸
page-says = { $name }님의 채팅: { $text }

## The page: rooms and results

page-room = { $code } 방
page-message = 메시지
page-say-something = 메시지 입력
page-send = 보내기
page-mute = 차단
page-unmute = 차단 해제
page-report = 신고
page-mute-player = { $name }님 차단
page-unmute-player = { $name }님 차단 해제
page-report-player = { $name }님 신고
page-send-report = 신고하기
page-nobody-met = 최근 10분 동안 같은 방에 있던 사람이 없습니다.
page-menu = 메뉴
page-close = 닫기
page-cancel = 취소
page-share-title = lootrace 한 판 같이 해요
page-invitation = 친구에게 QR이나 방 코드를 보여 주세요. { $code }
page-share = 공유
page-copy-link = 링크 복사
page-link-copied = 링크를 복사했습니다. 친구에게 보내세요.
page-copy-by-hand = 선택해 두었습니다. 직접 복사하세요.
page-room-link = 이 방의 링크
page-qr-code = 링크의 QR 코드
page-invite = 친구 초대
page-ask-for-seat = 참가 신청
page-leave-room = 방 나가기
page-leave = 나가기
page-leave-cost = 내 자리가 없어집니다.
page-ask-resign = 게임에서 나갈까요?
page-resign-cost = 기권으로 처리되며, 이 게임에는 돌아올 수 없습니다.
page-resign = 기권
page-ask-switch = { $code } 방으로 갈까요?
page-switch-resigns = 지금 { $code } 방에서 하는 게임은 기권으로 처리됩니다.
page-switch-leaves = 지금 있는 { $code } 방의 자리가 없어집니다.
page-resign-and-go = 기권하고 이동
page-leave-and-go = 방 옮기기
page-ask-start = 그래도 시작할까요?
page-start-anyway = 그래도 시작
page-ask-remove = { $name }님을 내보낼까요?
page-remove-cost = 내보낸 사람은 이 방에 다시 들어올 수 없습니다.
page-remove = 내보내기
page-remove-player = { $name }님 내보내기
page-bot-of-level = { level-name } 봇
page-is-ready = ✓ 준비 완료
page-add-bot = 봇 추가
page-add-bot-of-level = 봇 추가: { level-name }
page-seats-taken =
    { $watchers ->
        [0] { $players }/{ $seats }명
       *[other] { $players }/{ $seats }명, { $watchers }명 관전 중
    }
page-play-again = 한 판 더
page-start-game = 게임 시작
page-ready = 준비
page-unready = 준비 취소
page-host-starts = { $name }님이 시작하기를 기다리는 중…
page-nobody-yet = 아직 아무도 없습니다. 기다리거나, 친구를 초대하거나, 봇을 추가하세요.
page-alone = 친구를 초대하거나 봇을 추가하세요. 혼자 달려도 됩니다.
page-invite-friends = 친구 초대
page-solo-record = { level-name } 봇 상대로 { $games }전 { $wins }승입니다.
page-new-rating = 내 레이팅은 { $rating }, 순위는 { $rank }위입니다.
page-keep-key = 기록은 이 브라우저의 계정 키에 묶여 있습니다. 지워질 수 있으니 키를 따로 저장하세요.
page-save-key = 계정 키 저장
page-no-thanks = 괜찮습니다
page-result = 결과
page-replay-step = { $step }/{ $steps }
page-replay-close = 다시 보기 닫기
page-replay-back = 이전
page-replay-pause = 멈춤
page-replay-play = 재생
page-replay-next = 다음

## The page: lists and forms

page-asking = 불러오는 중…
page-option-turn = 턴 제한 시간(초, 0은 무제한)
page-option-capacity = 가방 크기(kg)
page-options-casual = 칸 수나 가방 크기를 바꾸면 순위에 반영되지 않습니다.
page-new-room = { mode-name } 모드 방 만들기
page-create-room = 만들기
page-no-rooms = 지금은 공개 방이 없습니다. 빠른 대전을 하거나 방을 만들어 보세요.
page-room-of = { $name }님의 방
page-room-facts =
    { mode-name }, { $players }/{ $seats }명, { room-phase }, { $seconds ->
        [0] 시간 제한 없음
       *[other] 한 턴 { $seconds }초
    }
page-look-again = 새로고침
page-wins-in-games = { $games }전 { $wins }승
page-totals = { $gold }골드, { page-wins-in-games }입니다.
page-no-items = 아직 모은 아이템이 없습니다.
page-past-winner = { part-subject } 이겼습니다.
page-past-no-winner = 승자가 없습니다.
page-past-gold = 내 보상은 { $gold }골드입니다.
page-past-casual = 친선 게임이라 골드는 없습니다.
page-provisional = 임시
page-rank = 순위
page-player = 플레이어

## The page: name and key

page-never-played = 아직 이 서버에서 플레이한 적이 없습니다.
page-you-are = 내 이름은 { $name }입니다.
page-you-are-ranked = 내 이름은 { $name }(#{ $tag }), 레이팅은 { $rating }, 순위는 { $rank }위입니다.
page-scan-key = 다른 기기로 스캔하거나 링크를 안전한 곳에 보관하세요.
page-copy-key = 키 복사
page-key-copied = 계정 키를 복사했습니다. 남에게 알려 주지 마세요.
page-key-link = 계정 키와 이름이 담긴 링크
page-save-your-key = 계정 키 저장
page-bad-key = 계정 키는 0~9와 a~f로 된 32자입니다. 다시 확인하세요.
page-ask-forget = { $name }님의 키를 삭제할까요?
page-forget-cost = 따로 저장해 두지 않았다면 이 키의 기록은 되찾을 수 없습니다.
page-forget = 삭제
page-forget-key-of = { $name }님의 키 삭제
page-key-ending = 끝자리 { $digits }
page-switch-back = 되돌리기
page-switch-back-to = { $name }님의 키로 되돌리기
page-key-or-link = 계정 키 또는 링크
page-change-name = 이름 변경
page-record-stays = 기록은 계정 키에 묶여 있어 이름을 바꿔도 그대로입니다.
page-other-device = 다른 기기에서 플레이
page-hide-key = 계정 키 숨기기
page-show-key = 계정 키 보기
page-enter-key = 계정 키 입력
page-present-key-kept = 지금 쓰는 키는 여기에 보관되어 되돌릴 수 있습니다.
page-earlier-keys = 이전 계정 키

## The page: how to play

page-help-race-title = 결승점에 먼저 도착하세요.
page-help-race = 그러면 이깁니다.
page-help-move-title = 두 주사위 중 하나를 고르세요.
page-help-move = 빛나는 칸 중 가고 싶은 곳을 누르면 됩니다. 간단 모드에서는 주사위 하나만 굴립니다.
page-help-catch-title = 상대가 있는 칸에 멈추면 상대를 잡습니다.
page-help-catch = 잡힌 상대는 10칸 밀려나고 가장 좋은 아이템을 떨어뜨립니다.
page-help-safe = 파란 길(1~10번 칸)에서는 잡히지 않습니다.
page-help-catch-simple = 간단 모드에는 안전한 칸이 없고, 잡히면 출발점으로 돌아갑니다.
page-help-loot-title = 전리품은 언제든 눌러서 주우세요.
page-help-loot = 가방에 넣을 수만 있으면 먼저 누른 사람이 가져갑니다.
page-help-loot-simple = 간단 모드에서는 기다리지 않아도 됩니다.
page-help-gold = 게임이 끝나면 가방 속 아이템은 골드가 되고, 승자는 50골드를 더 받습니다.
page-help-squares = 특수 칸
page-help-tile-title =
    { $tile ->
        [jump] 점프
        [back] 뒤로
        [skip] 쉬기
       *[chest] 상자
    }
page-help-tile =
    { $tile ->
        [jump] 방금 온 만큼 한 번 더 갑니다.
        [back] 움직이기 전의 칸으로 되돌아갑니다.
        [skip] 다음 턴을 쉽니다.
       *[chest] 누군가 처음 도착하거나 지나가면 전리품이 나옵니다.
    }
page-help-one-effect = 칸 효과는 주사위로 도착한 칸에만 있고, 점프해서 도착한 칸에는 없습니다.
page-help-items = 아이템
page-help-spend = 전략 모드에서는 한 턴에 아이템을 하나 쓸 수 있습니다. 쓴 아이템은 골드가 되지 않습니다.
page-help-item-title = { item-name }
page-help-item = { item-use }.
page-help-keys-title = 단축키
page-help-keys = Z와 X는 주사위 고르기, Space는 더 멀리 가는 주사위, C·V·B 등은 아이템 쓰기, 1~7은 전리품 줍기입니다. T는 채팅, R은 시작 또는 준비, Esc는 나가기입니다.

## The page: a match, a review, the daily race and sound

page-save-rules = 설정 저장
page-new-match = 새 승부 시작
page-next-game = 다음 게임
page-match-score = { $goal }선승 중 { $wins }승
page-podium = 시상대
page-review = 승부 분석
page-rule-no-match = 챔피언 없이 계속 진행.
page-rule-seats = 최대 { $seats }명.
page-daily-streak = { $days }일 연속
page-daily-legend = 네모는 턴마다의 내 순위이며, 초록이 1등입니다. 기준은 어려움 봇이 이기는 데 걸린 턴 수입니다.
page-daily-leave-cost = 지금 나가도 오늘의 기록으로 남습니다.
page-daily-again = 연습으로 다시 하기
page-copy-result = 결과 복사
page-result-to-share = 공유할 내 결과
page-sound = 소리

## The server's refusals

error-no-such-room = 방을 찾을 수 없습니다. 방 코드를 방장에게 확인하세요.
error-no-such-player = 여기에는 그런 이름의 플레이어가 없습니다. 철자를 확인하세요.
error-no-such-drop = 주울 전리품이 없습니다.
error-kicked = 방장이 나를 내보낸 방에는 다시 들어갈 수 없습니다. 다른 방에 참가하세요.
error-name-taken = 그 방에 이름이 같거나 비슷한 사람이 있습니다. 다른 이름을 쓰세요.
error-room-full = 방이 가득 찼습니다. 관전하거나 다른 방에 참가하세요.
error-no-seat-for-bot = 빈자리가 없습니다. 먼저 누군가를 내보내세요.
error-too-many-watchers = 관전석이 가득 찼습니다. 잠시 후 다시 시도하세요.
error-in-progress = 그 방은 게임 중입니다. 끝날 때까지 기다리세요.
error-no-game = 진행 중인 게임이 없습니다. 게임은 방장이 시작합니다.
error-watching = 지금은 관전 중입니다. 플레이하려면 참가를 신청하세요.
error-not-host = 방장만 할 수 있습니다. 방장에게 부탁하세요.
error-not-your-turn = 아직 내 턴이 아닙니다. 기다려 주세요.
error-bad-move = 지금의 주사위와 아이템으로는 그렇게 갈 수 없습니다. 가능한 이동 중에서 고르세요.
error-own-kick = 자신을 내보낼 수는 없습니다. 나가기를 이용하세요.
error-creator-kick = 방을 만든 사람은 내보낼 수 없습니다. 빼고 시작할 수는 있습니다.
error-disk-low = 서버의 디스크가 거의 가득 차서 새 게임을 시작할 수 없습니다. 운영자에게 알려 주세요.
error-storage-quota = 이 네트워크 주소의 저장 한도에 도달했습니다. 잠시 후 다시 시도하세요.
error-quick-match-kick = 빠른 대전에서는 사람을 내보낼 수 없습니다. 상대를 고르려면 방을 만드세요.
error-seats-among-strangers = 모르는 사람과 하는 방에는 한 네트워크 주소에서 세 명까지 참가할 수 있습니다. 빠른 대전을 다시 시도하세요.
error-walked-out = 빠른 대전에서 자꾸 나간 네트워크 주소는 10분 동안 같은 주소끼리만 대전합니다.
error-chat-too-fast = 채팅이 너무 빠릅니다. 잠시 기다리세요.
error-no-such-game = 내가 끝낸 게임 중에 그 번호는 없습니다. 지난 게임을 확인하세요.
error-database-damaged = 서버의 데이터가 손상되었습니다. 운영자에게 알려 주세요.
error-database-unreadable = 서버가 데이터를 읽지 못합니다. 운영자에게 알려 주세요.
error-no-room = 참가 중인 방이 없습니다. 방을 만들거나 참가하세요.
error-greeted = hello는 이미 받았습니다. 이름을 보내세요.
error-forgotten = 운영자가 내 기록을 삭제했습니다. 다시 접속하면 처음부터 시작합니다.
error-rekeyed = 운영자가 내 기록을 새 계정 키로 옮겼습니다. 운영자에게 새 키를 받으세요.
error-banned = 운영자가 이용을 정지했습니다. 이유는 운영자에게 문의하세요.
error-banned-until = 운영자가 { $time }(UTC)까지 이용을 정지했습니다. 이유는 운영자에게 문의하세요.
error-room-closed = 운영자가 { $code } 방을 닫았습니다.
error-silenced = 운영자가 채팅을 제한했습니다. 게임은 계속할 수 있습니다.
error-silenced-until = 운영자가 { $time }(UTC)까지 채팅을 제한했습니다. 게임은 계속할 수 있습니다.
error-nobody-to-report = 최근 10분 동안 같은 방에 있던 사람 중에 그 이름이나 태그는 없습니다.
error-too-many-reports = 같은 네트워크에서 보낸 신고가 너무 많습니다. 몇 시간 뒤에 다시 하거나 운영자에게 직접 알려 주세요.
error-frame-too-long = 프레임은 1,024바이트까지 보낼 수 있습니다.
error-message-too-long = WebSocket 메시지는 16KiB까지 보낼 수 있습니다.
error-no-greeting = lootrace 서버입니다. 먼저 hello와 버전 1을 보내세요.
error-name-too-late = 제한 시간 안에 이름을 받지 못했습니다. 다시 접속해서 이름을 보내세요.
error-shutdown = 서버가 종료됩니다. 잠시 후 다시 접속하세요.
error-no-name = 먼저 이름을 보내세요.
error-in-room = 이미 방에 있습니다. 먼저 방에서 나가세요.
error-elsewhere = 게임이 다른 서버에 있는데 지금은 연결할 수 없습니다. 잠시 뒤에 다시 시도하세요.

error-replaced = 다른 곳에서 내 계정 키로 접속했습니다. 그쪽에서 이어서 플레이하세요.
error-server-full = 서버가 가득 찼습니다. 잠시 후 다시 시도하세요.
error-address-full = 이 네트워크 주소의 접속 한도에 도달했습니다. 다른 접속을 하나 닫으세요.
error-no-more-rooms = 서버에 방을 더 만들 수 없습니다. 잠시 후 다시 시도하세요.
error-no-more-seats = 이 네트워크 주소의 참가 한도에 도달했습니다. 먼저 다른 방에서 나가세요.
error-qr-too-long = QR 코드에는 { $bytes }바이트까지 담을 수 있습니다.
error-bad-version = 이 서버는 버전 1만 지원합니다.
error-not-text = UTF-8이 아닙니다. UTF-8 텍스트를 보내세요.
error-unknown-command = 없는 명령입니다. create, join, dice, claim, quit 등을 사용하세요.
error-classic-die = 주사위 눈은 1부터 6까지입니다. 다시 굴리세요.
error-classic-command = 명령은 open, dice, claim, say, report, quit입니다.
error-bad-key = 계정 키는 16진수 32자입니다. 비워 두면 새로 발급됩니다.
error-bad-ready = ready 값은 yes 또는 no입니다.
error-needs-number = 번호가 필요합니다. 번호를 입력하세요.
error-bad-claim = 주울 전리품을 번호나 coin 같은 아이템 이름으로 지정하세요.
error-bad-chat = 채팅은 1~200자로 입력하세요.
error-bad-code = 방 코드는 영문과 숫자 여섯 자리입니다.
error-bad-level = 봇 난이도는 easy, normal, hard 중 하나입니다.
error-name-length = 이름은 1~16자여야 합니다.
error-name-punctuation = 이름에는 쉼표와 샤프 기호를 쓸 수 없고, 별표로 시작할 수 없습니다.
error-name-invisible = 이름에는 제어 문자나 보이지 않는 문자를 쓸 수 없습니다.
error-name-reserved = 명령어와 같은 단어는 이름으로 쓸 수 없습니다. 다른 이름을 쓰세요.
error-board-size = 게임판은 10~100칸이어야 하는데 { $squares }칸입니다.
error-board-letter = { $square }번 칸의 글자가 . J B S C 중 하나가 아닙니다.
error-board-start = 0번 칸은 일반 칸(점)이어야 합니다.
error-board-wall = { $square }번 칸부터 뒤로 칸이 여섯 개 이어져 아무도 지나갈 수 없습니다.
error-unknown-option = 옵션은 mode, board, size, catch, capacity, seats, turn, public, wins, daily입니다. 예: size=40
error-only-mode = 여기서는 mode 옵션만 쓸 수 있습니다. 다른 옵션은 create에서 쓰세요.
error-size-disagrees = 칸 수는 { $size }칸인데 게임판은 { $squares }칸입니다. 둘 중 하나만 지정하세요.
error-out-of-range = { $option } 값은 { $least }부터 { $most }까지의 숫자입니다.
error-bad-mode = mode 값은 simple 또는 tactics입니다.
error-bad-catch = catch 값은 ignore 또는 apply입니다.
error-bad-public = public 값은 yes 또는 no입니다.
error-quick-match-fixed = 빠른 대전의 설정은 바꿀 수 없습니다. 설정을 정하려면 방을 만드세요.
error-not-creator = 참가 대상은 방을 만든 사람만 바꿀 수 있습니다.
error-too-few-seats = 지금 참가한 인원보다 적게 정할 수 없습니다. 먼저 누군가를 내보내세요.
error-daily-fixed = 오늘의 경주는 모두에게 같아서 바꿀 수 없습니다.
error-daily-off-turn = 오늘의 경주에서는 자기 턴에만 주울 수 있습니다.
error-bad-date = 경주가 없는 날짜입니다. 2000년부터의 날짜를 2027-01-31 형식으로 입력하세요.
error-future-date = 아직 오지 않은 날짜입니다. 기기의 날짜를 확인하세요.
error-no-review = 내가 끝낸 전략 게임 중에 그 번호는 없습니다. 지난 게임을 확인하세요.
error-no-such-page = 없는 페이지입니다. 링크를 확인하세요.

## Both terminal clients: connecting

terminal-unknown-host = 주소를 찾을 수 없습니다: { $host }. 철자를 확인하세요.
terminal-unreachable = { $address } 주소에서 응답이 없습니다({ $cause }). 주소를 확인하거나, 그곳에서 `lootrace serve`로 서버를 시작하세요.
terminal-connection-refused = 연결 거부됨
terminal-timed-out = 시간 초과
terminal-port-in-use = { $address } 주소는 이미 사용 중입니다. 다른 lootrace 서버가 켜져 있다면 끄거나, { $flag } 옵션으로 다른 포트를 지정하세요.
terminal-folder-in-use = 다른 lootrace 서버가 { $folder } 폴더를 쓰고 있습니다. 그 서버를 끄거나, `lootrace play{ $address }` 명령으로 참가하거나, --data로 다른 폴더를 지정하세요.
terminal-not-lootrace = { $address } 주소는 lootrace 서버가 아닌 것 같습니다. 주소와 포트, 그리고 앞에 https://, http://, tls:// 중 하나가 필요한지 확인하세요.
terminal-silent = { $address } 주소에 연결했지만 응답이 없습니다. 주소와 포트를 확인하거나 잠시 후 다시 시도하세요.
terminal-no-websocket = { $address } 주소에서 플레이할 수 없습니다. { $cause }
terminal-not-http = HTTP 응답이 아닙니다. 포트와, 앞에 https:// 또는 tls://가 필요한지 확인하세요.
terminal-moved = 주소가 바뀌었습니다. 새 주소: { $address }
terminal-http-status =
    응답 코드는 { $status }입니다. { $cause ->
        [no_websocket] 서버 앞의 프록시가 WebSocket을 전달하지 않습니다. 운영자에게 알려 주세요.
        [redirect] 링크를 브라우저에서 열고, 이동한 주소를 사용하세요.
        [bad_request] 링크에 https://가 필요한지, 프록시가 WebSocket을 전달하는지 확인하세요.
        [forbidden] 서버 앞의 프록시가 접속을 막고 있습니다. 운영자에게 문의하세요.
        [busy] 서버가 혼잡합니다. 잠시 후 다시 시도하세요.
        [no_server] 프록시가 lootrace 서버에 연결하지 못합니다. 서버가 켜져 있는지 확인하거나 잠시 후 다시 시도하세요.
       *[other] 그곳에는 lootrace 서버가 없습니다. 링크를 확인하세요.
    }
terminal-insecure = { $address } 주소에 안전하게 연결할 수 없습니다. 운영자에게 다음 내용을 알려 주세요: { $cause }
terminal-lost = { $address } 서버와 연결이 끊겼습니다. 서버가 켜져 있는지 확인하고 다시 시도하세요.
terminal-bad-config = 이름과 계정 키를 { $path } 위치에 저장할 수 없습니다({ $cause }). 문제를 해결하거나 --config로 다른 폴더를 지정하세요.
terminal-unfinished-game = 하던 게임으로 돌아왔습니다. 다른 방에 가려면 먼저 나가세요.
terminal-earlier-room = 전에 있던 방으로 돌아왔습니다. 설정을 바꾸려면 나가서 새로 만드세요.
terminal-reconnecting = 연결이 끊겨 다시 연결하는 중...
terminal-not-sent = 다시 연결하는 중이라 보내지 못했습니다.
terminal-not-yet = 아직 연결하지 못했습니다. { $cause }
terminal-room-lost = 다시 연결했지만 방에서는 나온 상태입니다.

## Both terminal clients: name and key

terminal-ask-name = 이름을 입력하세요.
terminal-usual-name = 플레이어
terminal-enter-for = (Enter만 누르면 { $name })
terminal-name-in-other-terminal = { $name }님은 이미 다른 터미널에서 플레이 중입니다.
terminal-name-in-room = 그 방에 이름이 { $name }님과 같거나 비슷한 사람이 있습니다.
terminal-ask-other-name = 다른 이름으로 플레이할까요?
terminal-other-name = 다른 이름을 씁니다: { $name }.
terminal-names-taken = { $name }님과 비슷한 이름이 모두 사용 중입니다. --name으로 다른 이름을 지정하세요.
terminal-no-name = 이름을 받기 전에 입력이 끝났습니다. --name으로 이름을 지정하세요.
terminal-command-for-name = 입력이 이름이 아닌 명령으로 시작합니다. --name으로 이름을 지정하세요.
terminal-ask-key = 계정 키가 담긴 링크입니다. 내 키가 맞을 때만 사용하세요. { $name }님으로 플레이할까요?
terminal-earlier-key = 이전 계정 키를 쓰려면 --name { $name } 옵션으로 실행하세요.
terminal-bad-key = 계정 키는 0~9와 a~f로 된 32자입니다.
terminal-new-name = 이제 이름은 { $name }입니다.
terminal-unknown-key = 이 서버에는 그 계정 키의 기록이 없으니 오타가 없는지 확인하세요. 이제 { $name }님으로 처음부터 시작합니다.
terminal-name-fixed = 운영자가 정한 이름이라 바꿀 수 없습니다.
terminal-not-saved = 저장하지 못했습니다. { $cause }
terminal-open-key-link = 다른 기기에서 이 링크를 여세요: { $link }

## Both terminal clients: games and rooms

terminal-game-starts = { $id }번 게임 시작! 결승점은 { $square }번 칸입니다. 참가자: { $names }.
terminal-game-over = 게임 끝.
terminal-scored = { part-subject } { $square }번 칸에서 { $gold }골드로 마쳤습니다.
terminal-goods =
    { $quantity ->
        [1] { item-name }
       *[other] { item-name } { $quantity }
    }
terminal-offer =
    { $id }번 전리품: { item-count }{ $mode ->
        [tactics] { " " }({ item-use })
       *[simple] { "" }
    }, { $weight }kg, { $gold }골드
line-drop = { $offer }.
terminal-dropped =
    { $offer }. { $square }번 칸{ $source ->
        [chest] 의 상자에서 나왔습니다.
       *[catch] 에서 잡히며 떨어졌습니다.
    }
terminal-own-already = { item-count }는 이미 내가 주웠습니다.
terminal-grab-ready = 줍기 기회가 있습니다.
terminal-grab-after-own-move = 움직인 뒤 주울 수 있습니다.
terminal-grab-after-any-move = 누군가 움직이면 줍기 가능
terminal-broken-rules = 공정하지 않은 게임: 서버가 규칙을 따르지 않았습니다.
terminal-level-record = { level-name } { $games }전 { $wins }승
terminal-solo-record = 봇 상대 전적: { $levels }.
terminal-stopped-watching = 관전을 마쳤습니다.
terminal-name-taken = 그 방에 이름이 같은 사람이 있습니다. 로비에서 이름을 바꾼 뒤 다시 시도하세요.
terminal-room-full = 방이 가득 찼습니다.
terminal-paused = 플레이어가 돌아올 때까지 게임을 멈춥니다.
terminal-joined = { $name }님이 들어왔습니다.
terminal-left =
    { $why ->
        [kicked] { $name }님이 강제 퇴장되었습니다.
        [absent] { $name }님이 자리를 비워 방에서 나갔습니다.
        [closed] 방이 닫혀 { $name }님이 나갔습니다.
       *[chose] { $name }님이 나갔습니다.
    }
terminal-host = 이제 { part-subject } 방장입니다.
terminal-away =
    { $me ->
        [name] 자리 비움 상태가 되었습니다.
       *[nobody] { $name }님이 자리를 비웠습니다.
    }
terminal-returned = { $name }님이 돌아왔습니다.
terminal-said = { $name }: { $text }
terminal-ready = { $name }님이 준비했습니다.
terminal-unready = { $name }님이 준비를 취소했습니다.
terminal-watcher-count = 관전자 { $count }명
terminal-watchers =
    { $count ->
        [0] 이제 관전자가 없습니다.
       *[other] { $count }명이 관전 중입니다.
    }
terminal-countdown-stopped = 카운트다운이 멈췄습니다.
terminal-opens-after = 두 명 이상이 { $seconds }초 동안 기다리면 게임이 자동으로 시작됩니다.
terminal-seat-after-game = 게임 중이라 관전합니다. 끝났을 때 빈자리가 있으면 참가합니다.
terminal-tally = { count-wins }, { count-gold }
terminal-unranked = 아직 순위표에 없습니다.
terminal-rank =
    내 { $kind ->
        [provisional] 임시 레이팅
       *[settled] 레이팅
    }은 { $rating }, 순위는 { $rank }위입니다.
terminal-time-format = %Y. %-m. %-d. %R %Z

## The line client

line-notice = 운영자 공지
line-welcome = { $name }님, 환영합니다. 명령을 보려면 help를 입력하세요.
line-wait-over = 서버가 다시 응답합니다.
line-language = 이제 { language-name }로 표시합니다.
line-which-language = language 뒤에 다음 중 하나를 입력하세요: { $languages }.
line-board = 게임판: { $board }
line-safe-squares = 1~{ $last }번 칸은 안전해서 잡히지 않습니다.
line-podium = { $place }위 { $name }, { count-wins }.
line-no-review = review 뒤에 게임 번호를 입력하세요. 지난 게임은 games로 볼 수 있습니다.
terminal-bot-joined = { level-name } 봇 { $name }님이 들어왔습니다.
line-rematch = 한 판 더 하려면 open을 입력하세요.
line-another-game = 다른 게임을 찾으려면 join을 입력하세요.
line-return = 돌아오려면 here를 입력하세요.
line-bag = 내 가방은 { $capacity }kg 중 { $weight }kg, { $gold }골드어치입니다.
line-key = 내 계정 키: { $key }
line-muted = { $name }님을 차단했습니다.
line-unmuted = { $name }님의 차단을 해제했습니다.
line-report-whom = 신고할 사람을 적어 주세요. 예: report 이름
line-yes-or-no = yes 또는 no를 입력하세요.
line-not-reported = 신고하지 않았습니다.
line-no-moves = 지금은 고를 수 있는 이동이 없습니다.
line-no-such-choice = 없는 번호입니다. 목록을 보려면 moves를 입력하세요.
line-stash = 내 창고: { $gold }골드, 랭크 게임 { $games }전 { $wins }승.
line-stash-item = { item-count }.
line-standing =
    { $rank }위 { $name } ({ $tag }): { $gold }골드, { $games }전 { $wins }승, 레이팅 { $rating }{ $kind ->
        [provisional] { " " }(임시)
       *[settled] { "" }
    }.
line-room = { $code } 방: { room-phase }, { $players }/{ $seats }명, 방장 { $name }, { mode-name } 모드.
line-room-clock = { rule-turn }
line-past-game =
    { $id }번 게임, { $ended }: { $winner ->
        [me] 내가 이겼습니다.
        [nobody] 승자가 없습니다.
       *[other] { $name }님이 이겼습니다.
    } { $kind ->
        [ranked] 내 보상은 { $gold }골드입니다.
       *[casual] 친선 게임이라 골드는 없습니다.
    }
line-no-rooms = 공개 방이 없습니다. join을 입력하면 새로 열립니다.
line-no-standings = 아직 랭크 게임을 한 사람이 없습니다.
line-no-games = 아직 끝낸 게임이 없습니다.
line-lobby = 로비입니다. 빠른 대전은 join, 방 만들기는 create, 공개 방은 rooms를 입력하세요.
line-in-room = { $code } 방에 있습니다. 참가자: { $names }.
line-watching-room = { $code } 방을 관전 중입니다. 참가자: { $names }.
line-away-name = { $name } (자리 비움)
line-tally = { $name } { terminal-tally }
line-tallies = 이 방의 전적: { $tallies }.
line-two-tallies = { $first }; { $second }
line-ask-for-seat = 참가를 신청하려면 watch { $code } next를 입력하세요.
line-invitation = 친구는 이 명령으로 참가합니다: { $command }
line-invitation-link = 브라우저에서 이 링크를 열어도 됩니다: { $link }
line-you-are-host = 내가 방장입니다. 시작하려면 open, 봇을 추가하려면 bot을 입력하세요.
line-host = 방장인 { $name }님이 시작할 때까지 기다리세요.
line-last-game = 이 방의 지난 게임은 { $id }번 게임입니다.
line-running = { $id }번 게임이 진행 중입니다.
line-player = { $name }님은 { $square }번 칸, 가방은 { $capacity }kg 중 { $weight }kg, { $gold }골드어치입니다.
line-player-with-items = { $name }님은 { $square }번 칸, 가방은 { $capacity }kg 중 { $weight }kg, { $gold }골드어치입니다: { $items }.
line-stack = { item-count }
line-programs-turn = 내 프로그램의 턴입니다.
line-program-fails-move = 내 프로그램 대신 기본 이동을 합니다: { $cause }
line-program-fails-claim = 내 프로그램이 줍기를 건너뜁니다: { $cause }
line-roll = 내 턴입니다. Enter를 눌러 주사위를 굴리세요.
line-choice = { $number }: { $choice }
line-choose = 번호를 입력하세요. Enter만 누르면 더 멀리 가는 주사위를 씁니다.
line-not-a-command = 없는 명령입니다. 목록을 보려면 help를 입력하세요.
line-did-you-mean = 없는 명령입니다. 혹시 { $command } 명령인가요? 목록을 보려면 help를 입력하세요.
line-help-game = 게임 중: roll (굴리기. y나 빈 줄도 됩니다), 번호 (그 이동 고르기), move 칸수, move 칸수 아이템, moves (가능한 이동), claim 아이템 (줍기. 예: claim 코인), claim 번호, say 할말 (채팅), look (현재 상황), here (자리 비움 해제)
line-help-room = 방에서: open (시작), bot (봇 추가. easy, normal, hard), ready (준비. 취소는 ready no), kick 이름 (내보내기), rules (방 설정), set (설정 변경. 예: set wins=3 turn=60), leave (나가기)
line-help-outside = 로비에서: daily (오늘의 경주), join (빠른 대전), join 코드 (참가), watch 코드 (관전), watch 코드 next (참가 신청), rooms (공개 방), replay 번호 (다시 보기), review 번호 (분석), name 이름 (이름 변경), key (계정 키 보기), key 키 (계정 키 입력), create (방 만들기. 옵션 예: mode=simple size=40 seats=4 public=yes wins=3)
line-help-anywhere = 어디서나: mute 이름 (차단), unmute 이름 (차단 해제), report 이름 (운영자에게 신고. 방금 나간 사람도 됩니다), stash (창고), standings (순위표), rank (내 순위), games (지난 게임), review (방금 한 게임 분석), language (언어. 예: language en), help (도움말), quit (종료. n도 됩니다)

## The full screen: keys

terminal-any-key = 아무 키
terminal-key-help = 도움말
terminal-key-leave = 나가기
terminal-key-quit = 종료
terminal-key-pick = 선택
terminal-key-change = 변경
terminal-key-create = 만들기
terminal-key-back = 닫기
terminal-key-go = 확인
terminal-key-new-name = 이름 변경
terminal-key-show-key = 키 보기
terminal-key-enter-key = 키 입력
terminal-key-browse = 목록으로
terminal-key-scroll = 스크롤
terminal-key-join = 참가
terminal-key-watch = 관전
terminal-key-replay = 다시 보기
terminal-key-toggle-mute = 차단 또는 해제
terminal-key-report = 신고
terminal-key-yes = 예
terminal-key-no = 아니요
terminal-key-send = 보내기
terminal-key-cancel = 취소
terminal-key-again = 처음부터
terminal-key-play = 재생
terminal-key-pause = 멈춤
terminal-key-step = 한 수씩
terminal-key-speed = 속도
terminal-key-close = 닫기
terminal-key-return = 돌아가기
terminal-key-chat = 채팅
terminal-key-ask-for-seat = 참가 신청
terminal-key-mute = 차단
terminal-key-standings = 순위표
terminal-key-move = 이동
terminal-key-best-die = 멀리 가기
terminal-key-roll = 굴리기
terminal-key-take = 줍기
terminal-key-rematch = 한 판 더
terminal-key-room = 대기실
terminal-key-start = 시작
terminal-key-bot = 봇
terminal-key-kick = 내보내기
terminal-key-level = 난이도
terminal-key-ready = 준비
terminal-key-options = 설정
terminal-key-save = 저장
terminal-key-review = 분석 보기
terminal-key-share = 결과 복사
terminal-key-retry = 다시 도전
terminal-key-new-match = 새 승부
terminal-key-unready = 준비 취소

## The full screen: bars and questions

terminal-too-small = 창이 너무 작습니다({ $width }x{ $height }). { $columns }x{ $rows } 이상으로 키우거나 q를 눌러 종료하세요.
terminal-title-room = { $code } 방
terminal-title-game =
    { $kind ->
        [ranked] 랭크
       *[casual] 친선
    } 게임 { $id }
terminal-title-watching = 관전 중
terminal-notice = 운영자 공지: { $text }
terminal-prompt-chat = 채팅:
terminal-prompt-code = 방 코드:
terminal-prompt-name = 새 이름:
terminal-prompt-key = 계정 키 또는 링크:
terminal-question-closed = 상황이 바뀌어 질문을 닫았습니다.
terminal-ask-title = 확인
terminal-ask-quit = 종료할까요?
terminal-cost-resign = 게임은 기권으로 처리됩니다.
terminal-cost-host = 다른 플레이어가 방장이 됩니다.
terminal-cost-room = 방이 닫히고 방 코드도 쓸 수 없게 됩니다.
terminal-cost-server = 내 서버가 멈춰 다른 사람의 접속도 끊깁니다.
terminal-room-comes-back = 곧 다시 실행하면 방이 그대로 돌아옵니다.
terminal-ask-suspend = 일시 중단할까요? fg를 입력할 때까지 내 서버도 멈춥니다.
terminal-ask-start = 그래도 시작할까요?
terminal-ask-another-game = 다른 게임을 찾을까요?
terminal-ask-kick = { $name }님을 내보낼까요? 방 코드를 알면 새 계정으로는 다시 들어올 수 있습니다.
terminal-pick-to-kick = 위아래 방향키로 내보낼 사람을 고르세요.
terminal-muted = 차단됨
terminal-reported-already = { $name }님은 이미 신고했습니다.

## The full screen: the lobby

terminal-lobby = 로비
terminal-about-quick-match = 기다리는 사람과 바로 대전합니다.
terminal-about-create = 내가 정한 설정으로 친구나 봇과 합니다.
terminal-menu-join = 코드로 참가
terminal-about-join = 친구에게 받은 여섯 자리 코드를 입력합니다.
terminal-menu-watch = 코드로 관전
terminal-about-watch = 참가하지 않고 구경합니다.
terminal-about-rooms = 방을 골라 참가하거나 관전합니다.
terminal-about-stash = 랭크 게임에서 얻은 것들입니다.
terminal-about-standings = 이 서버의 상위 50명입니다.
terminal-menu-identity = 이름과 계정 키
terminal-about-identity = 이름을 바꾸거나 다른 기기에서 이어 합니다.
terminal-about-games = 게임을 골라 다시 봅니다.
terminal-about-language = Enter를 누르면 바뀝니다: { $language }.
terminal-wins = 승
terminal-games = 게임
terminal-tag = 태그
terminal-provisional = ?가 붙은 레이팅은 게임 수가 적어 아직 임시입니다.
terminal-game = 게임
terminal-ended = 끝난 시각
terminal-winner = 승자
terminal-winner-me = 나
terminal-winner-nobody = 없음
terminal-casual = 친선
terminal-code = 코드
terminal-mode = 모드
terminal-state = 상태
terminal-turn = 턴 제한
terminal-host-column = 방장
terminal-clock =
    { $seconds ->
        [0] 없음
       *[other] { $seconds }초
    }
terminal-no-rooms = 지금은 없습니다. 빠른 대전을 하면 새로 열립니다.
terminal-about-mode = 전략 모드는 두 주사위 중 하나를 고르고 아이템을 씁니다. 간단 모드는 굴리기만 합니다.
terminal-about-public = 누구나 참가할 수 있는 방은 로비에 표시됩니다.
terminal-about-daily = 모두가 같은 게임판과 주사위로 겨룹니다.
terminal-about-wins = 이만큼 먼저 이긴 사람이 챔피언이 됩니다.
terminal-about-seats = 봇을 포함한 최대 인원입니다.
terminal-option-turn = 턴 제한(초)
terminal-about-turn = 시간이 다 되면 서버가 대신 움직입니다. 0은 무제한입니다.
terminal-about-catch = 점프, 뒤로, 쉬기 칸에서 상대를 잡았을 때 칸 효과도 받을지 정합니다.
terminal-about-casual = 이 값을 바꾸면 순위에 반영되지 않습니다.
terminal-option-capacity = 가방 크기
terminal-option-board = 직접 만든 게임판
terminal-about-board = 한 칸에 한 글자씩 입력하세요: . 일반, J 점프, B 뒤로, S 쉬기, C 상자.
terminal-you-play-as = 내 이름은 { $name }입니다.
terminal-record-and-key = 기록은 계정 키에 묶여 있어 이름을 바꿔도 그대로입니다.
terminal-other-device = 다른 기기에서 이어 하려면 여기서 계정 키를 보고 그곳에 입력하세요.

## The full screen: the waiting room and the result

terminal-players-of = 플레이어 { $players }/{ $seats }
terminal-space-starts = Space를 눌러 시작
terminal-waiting-for = { $name }님의 시작 대기
terminal-all-ready = 모두 준비 완료
terminal-some-ready = { $ready }/{ $guests }명 준비
terminal-invite-nobody = 이 컴퓨터에서만 참가할 수 있습니다. 친구와 하려면: lootrace host
terminal-invite-network = 같은 네트워크의 친구는 이 링크를 열거나 lootrace play 뒤에 붙이면 됩니다:
terminal-invite = 친구는 이 링크를 열거나 lootrace play 뒤에 붙이면 됩니다:
terminal-empty-seat = 빈자리
terminal-remark-bot = 봇
terminal-remark-ready = 준비
terminal-remark-out = 기권
terminal-remark-away = 부재
terminal-remark-resting = 쉼
terminal-bots-now = 봇 난이도를 바꿨습니다: { level-name }.
terminal-bots-are = 봇 난이도: { level-name }.
terminal-banner-won = 승리
terminal-banner-lost = 게임 끝
terminal-won-race = { part-subject } 이겼습니다.
terminal-won-race-and-gold =
    { part-subject } 이겨서 { $gold }골드를 더 받았습니다{ $me ->
        [name] !
       *[nobody] .
    }
terminal-nobody-won = 이 게임에는 승자가 없습니다.
terminal-column-square = 칸
terminal-column-gold = 골드
terminal-column-tally = 전적
terminal-ready-name = { $name } (준비)
terminal-also-next = 다음 게임에 함께할 사람: { $names }
terminal-loot-in-stash = 전리품은 창고에 넣었습니다.
terminal-all-in-stash = 골드와 전리품을 창고에 넣었습니다.

## The full screen: the game. A headline has nine columns, and a square's word five

terminal-headline-away = 자리 비움
terminal-headline-returns = 눌러 복귀
terminal-headline-paused = 일시 정지
terminal-headline-all-away = 모두 자리 비움
terminal-headline-finished = 게임 끝
terminal-headline-my-turn = 내 턴
terminal-headline-to-move = 님의 턴
terminal-headline-pick = 고르세요
terminal-headline-roll = Space로 굴리기
terminal-headline-rest = Space로 쉬기
terminal-headline-seconds = { $seconds }초
terminal-headline-end = 끝
terminal-headline-place = { $turn }/{ $turns }턴
terminal-headline-speed = { $speed }배속
terminal-more-moves = 게임판 참고: { $keys }
terminal-move-wins = 승리
terminal-move-hit =
    { $piece } { $hit ->
        [stun] 기절
        [break] 막힘
       *[catch] 잡기
    }
terminal-tile =
    { $tile ->
        [start] 출발
        [finish] 결승
        [jump] 점프
        [back] 뒤로
        [skip] 쉬기
       *[chest] 상자
    }
terminal-shout =
    { $what ->
        [jump] 점프!
        [back] 뒤로!
        [skip] 쿨쿨
        [catch] 퍽!
        [stun] 쿵!
        [block] 깡!
       *[win] 승리!
    }
terminal-legend-safe = 잡히지 않는 안전한 칸
terminal-column-position = 칸
terminal-column-bag = 가방
terminal-column-weight = kg
terminal-column-use = 효과
terminal-too-heavy = 무거움
terminal-bag-full = 초과
terminal-loot-here = 전리품은 여기 나옵니다.
terminal-new-loot = 전리품: { $goods }

## The full screen: how to play. A line has 74 columns

terminal-help-race-title = 경주.
terminal-help-race =
    { $mode ->
        [tactics] 두 주사위 중 하나를 골라 갑니다.
       *[simple] 차례로 주사위를 굴립니다.
    } 결승점에 먼저 도착하면 이깁니다.
terminal-help-tile =
    { $tile ->
        [jump] 방금 온 만큼 한 번 더 갑니다
        [back] 움직이기 전의 칸으로 되돌아갑니다
        [skip] 다음 턴을 쉽니다
       *[chest] 누군가 처음 도착하거나 지나가면 전리품이 나옵니다
    }
terminal-help-safe-title = 안전
terminal-help-safe = 1~{ $last }번 칸에서는 잡히지 않습니다
terminal-help-catch = 상대의 칸에 멈추면 잡습니다. 상대는 { $squares }칸 밀려나고 아이템을 떨어뜨립니다.
terminal-help-catch-simple = 상대의 칸에 멈추면 잡습니다. 상대는 출발점으로 가고 전리품이 나옵니다.
terminal-help-grab-title = 줍기.
terminal-help-grab = 언제든 1~7을 눌러 전리품을 줍습니다. 가방에 넣을 수만 있으면 먼저 누른 사람이 가져갑니다.
terminal-help-grab-simple = 별이 많을수록 무게에 비해 값집니다.
terminal-help-grab-round = 다시 주우려면 내 말을 움직여야 합니다.
terminal-help-grab-move = 다시 주우려면 누군가 움직여야 합니다.
terminal-help-keep-title = 보상.
terminal-help-keep = 가방 속 아이템은 골드가 되고, 승자는 { $gold }골드를 더 받습니다.
terminal-help-hits = 이동 옆의 { $catch }B는 B 잡기, { $stun }B는 B 기절, { $block }B는 B의 방패 깨기입니다.
terminal-help-keys = s는 순위표, m은 차단과 신고, Ctrl-C는 자리를 남겨 둔 채 종료입니다.
terminal-ambiguous-width = wide
terminal-digit-separator = ,
