### Everything that players read, in English. Other catalogues are checked against this one.
### docs/architecture.md says how to add a language.
###
### A message whose name starts with "part-" is used only by other messages. Each language has
### whichever of those its grammar needs.

## This language

# In the language itself, for the switch.
language-name = English
# For the switch. Someone who reads only English must find it too.
language-label = Language
list-separator = ,{ " " }
# Spaces part the words. A name has at most 16 characters.
suggested-manners = Bold Lucky Sly Swift Merry Brave Tiny Wild Sunny Keen Jolly Dizzy
suggested-animals = Otter Fox Newt Crow Yak Mole Lynx Toad Wren Hare Moth Seal
suggested-name = { $manner } { $animal }

## Parts of sentences

# In a sentence about $name and $other, $me says which of the two is the reader, if either is.
part-subject =
    { $me ->
        [name] You
       *[nobody] { $name }
    }
part-object =
    { $me ->
        [name] you
       *[nobody] { $name }
    }
part-possessive =
    { $me ->
        [name] Your
       *[nobody] { $name }'s
    }
part-other-subject =
    { $me ->
        [other] You
       *[nobody] { $other }
    }
part-other-object =
    { $me ->
        [other] you
       *[nobody] { $other }
    }
part-an-item =
    { $item ->
        [anvil] an anvil
       *[other] a { item-name }
    }
part-the-goods =
    { $quantity ->
        [one] the { item-name }
       *[other] { item-count }
    }
part-some-goods =
    { $quantity ->
        [one] { part-an-item }
       *[other] { item-count }
    }

## Words of the game

item-name =
    { $item ->
        [coin] coin
        [pearl] pearl
        [lantern] lantern
        [sword] sword
        [shield] shield
        [crown] crown
        [anvil] anvil
       *[other] { $item }
    }
item-count =
    { $quantity ->
        [one] { $quantity } { item-name }
       *[other] { $quantity } { item-name }s
    }
# At most nine columns, and four wide characters.
item-caption =
    { $item ->
        [coin] ±1 step
        [pearl] flip die
        [lantern] no trap
        [sword] hit all
        [shield] blocks
        [crown] 2 dice
       *[anvil] stuns
    }
item-use =
    { $item ->
        [coin] moves one square more or fewer
        [pearl] turns a die over: 1 is 6, 2 is 5
        [lantern] makes a Back or Skip a Jump
        [sword] catches everyone that you pass
        [shield] breaks to stop a catch or an anvil
        [crown] moves by both dice
       *[anvil] makes the leading rival miss a turn
    }
item-explained = The { item-name } { item-use }.
mode-name =
    { $mode ->
        [tactics] tactics
       *[simple] simple
    }
level-name =
    { $level ->
        [easy] easy
        [hard] hard
       *[normal] normal
    }
room-phase =
    { $phase ->
        [playing] playing
       *[waiting] waiting
    }
count-wins =
    { $wins ->
        [one] { $wins } win
       *[other] { $wins } wins
    }
count-gold = { $gold } gold
count-kilograms = { $weight } kg
part-seconds =
    { $seconds ->
        [one] { $seconds } second
       *[other] { $seconds } seconds
    }
remark-you = you
remark-host = host
remark-away = away
# No longer in one room with the reader.
remark-left = gone
remark-reported = reported
title-quick-match = Quick match
title-create = Create a room
title-public-rooms = Public rooms
title-standings = Standings
title-stash = Your stash
title-past-games = Past games
title-help = How to play
title-chat = Chat
title-people = Mute or report
title-players = Players
title-loot = Loot
title-bag = Bag
title-replay = Replay
title-your-key = Your key
title-your-turn = Your turn!
label-name = Name
label-gold = Gold
label-rating = Rating
label-seats = Seats
label-squares = Squares
label-after-catch = After a catch

## What happens in a game

event-moved =
    { part-subject } { $how ->
        [spent] spent { part-an-item }, went { $steps }
        [took] took the { $steps }
       *[rolled] rolled { $steps }
    } and { $effect ->
        [finish] reached the finish!
        [jump] jumped from { $landing } to { $to }.
        [back] bounced back to { $to }.
        [skip] landed on Skip at { $to }.
       *[go] moved to { $to }.
    }
event-rested = { part-subject } missed a turn.
event-caught = { part-other-subject } caught { part-object } on { $square }!
event-fell-back = { part-subject } fell back to { $to }.
event-fell-back-and-spilled = { part-subject } fell back to { $to } and spilled { part-an-item }.
event-stunned = { part-other-subject } stunned { part-object } with the anvil!
event-blocked = { part-possessive } shield broke, and stopped { part-other-object }!
event-claimed = { part-subject } claimed { part-the-goods }.
event-resigned = { part-subject } resigned.
event-won = { part-subject } won!
event-no-winner = Game over, without a winner.
event-auto-timeout =
    { $me ->
        [name] Your time ran out, so the server moved for you.
       *[nobody] Time ran out, so the server moved for { $name }.
    }
event-auto-away =
    { $me ->
        [name] You are away, so the server moved for you.
       *[nobody] The server moved for { $name }, who is away.
    }
turn-of-other = It is { $name }'s turn.
turn-with-dice = Your turn. The dice show { $first } and { $second }.

## A move that could be made

choice =
    { $how ->
        [spent] Spend { part-an-item } to go { $steps }
       *[took] Go { $steps }
    }, { $effect ->
        [finish] and win.
        [jump] and jump to square { $to }.
        [back] and bounce back to square { $to }.
        [skip] to square { $to }, and miss a turn.
       *[go] to square { $to }.
    }
choice-catches = It catches { $name }.
choice-stuns = It stuns { $name }.
choice-breaks-shield = It breaks { $name }'s shield.

## Claims

claim-too-late = { $name } was faster and claimed { part-the-goods }.
claim-too-heavy = Too heavy: your bag has no room for { part-the-goods }.
claim-once-a-round = One grab a round: you can claim again when you have moved.
claim-once-a-move = One grab a move: you can claim again when someone has moved.

## How a game counts

fairness-fair = Fair dice: nobody could change a roll once the game began.
fairness-own-dice = The players brought their own dice, which cannot be checked.
fairness-no-commitment = NOT a fair game: the server did not commit to the dice in advance.
fairness-changed-seed = NOT a fair game: the server changed its seed.
fairness-changed-dice = NOT a fair game: the server changed the dice.
casual-because =
    { $reason ->
        [daily_limit] This game is casual, because a player has already had 30 ranked games today against the same network address.
        [no_clock] This game is casual, because the room is public and a turn may take more than two minutes.
        [too_few] This game no longer counts, because fewer than two people stayed to play it.
        [abandoned] This game does not count, because it was not played to its end.
       *[other] This was a casual game, so it does not count for the standings.
    }
result-ranked = This game counts for the standings.
nothing-ranked-yet = Nothing yet. A game counts when two or more people play it with the server's default board and bag size.
no-past-games = You have not finished a game here yet.

## In a room

room-left =
    { $why ->
        [kicked] You were removed from the room.
        [absent] You lost your seat, because you were away.
        [closed] The room has closed.
       *[chose] You left the room.
    }
room-moved = You were waiting alone, so you were moved to a room with other players.
room-waits-for-database = The server is waiting for its database. The game is paused.
room-left-alone = The other players left before your first move.
room-starts-in = The game starts by itself in { part-seconds }.
room-seat-wishes =
    { $count ->
        [one] { $count } watcher wants a seat.
       *[other] { $count } watchers want a seat.
    }
room-next-free-seat = You get the next free seat.
rule-mode =
    { $mode ->
        [tactics] Tactics.
       *[simple] Simple rules.
    }
rule-new-boards = { $size } squares, a new board each game.
rule-fixed-board = { $size } squares, a fixed board.
rule-capacity = A bag holds { $capacity } kg.
rule-turn =
    { $seconds ->
        [0] No time limit.
       *[other] { part-seconds } a turn.
    }
rule-catch =
    { $catch ->
        [apply] A square still acts after a catch.
       *[ignore] A catch ends the move.
    }
rule-public =
    { $public ->
        [yes] Public.
       *[no] Private.
    }
option-catch =
    { $catch ->
        [apply] The square acts
       *[ignore] The move ends
    }
option-public =
    { $public ->
        [yes] Anyone
       *[no] Friends only
    }
option-who-can-join = Who can join
ask-leave = Leave the room?
ask-report = Report { $name }?
report-cost = This mutes them for you, and gives the server's operator the room's recent chat.
report-stored = Thank you. { $name } is reported to the operator, and muted for you.
report-unanswered = The connection was lost, so your report may not have arrived. You can send it again.
ask-start-without =
    { $count ->
        [one] { $names } is away, and would lose the seat.
       *[other] { $names } are away, and would lose their seats.
    }
key-warning = Whoever has your key can play as you. Show it to nobody.

## A match

option-wins = Match
option-wins-value =
    { $wins ->
        [0] No end
        [one] First to { $wins } win
       *[other] First to { $wins } wins
    }
rule-wins =
    { $wins ->
        [one] The first to win a game is the champion.
       *[other] The first to win { $wins } games is the champion.
    }
match-champion =
    { $me ->
        [name] You are the champion!
       *[nobody] { $name } is the champion!
    }
match-next = The next game begins a new match.
rules-changed = The host has changed the rules.
title-change-rules = Change the rules

## A review. $squares has one decimal

review-turning-point =
    { $cause ->
        [good] Turning point, move { $move }, a lucky roll: { $event }
        [bad] Turning point, move { $move }, a bad roll: { $event }
        [choice] Turning point, move { $move }, a mistake: { $event }
       *[even] Turning point, move { $move }: { $event }
    }
review-luck =
    { $luck ->
        [good] Lucky dice: they gained you { $squares } squares.
        [bad] Unlucky dice: they cost you { $squares } squares.
       *[even] Your dice were about average.
    }
review-plain-way = going { $steps }
review-item-way = going { $steps } with { part-an-item }
review-costliest = Costliest, move { $move }: { $better } was { $squares } squares better than { $played }.
review-flawless = You made no costly move.
review-roll =
    Move { $move }, { $name }: the dice were { $luck ->
        [good] { $squares } squares better than average.
        [bad] { $squares } squares worse than average.
       *[even] about average.
    }
review-choice = Move { $move }, { $name }: ✗ was played, and ✓ was { $squares } squares better.

## The daily race

title-daily = Daily race
part-turns =
    { $turns ->
        [one] { $turns } turn
       *[other] { $turns } turns
    }
daily-goal = Daily race: par is { $par } turns. Grab on your own turn, before you move.
daily-progress = Turn { $turn }, par { $par }
daily-outcome =
    { $outcome ->
        [won] Won in { part-turns }, par { $par }.
        [lost] Beaten after { part-turns }, par { $par }.
       *[left] Left unfinished, par { $par }.
    }
daily-streak =
    { $days ->
        [one] Day { $days } of your streak.
       *[other] { $days } days in a row.
    }
daily-practice = That was practice: only your first try at today's race counts.
daily-tomorrow = A new race comes tomorrow.
daily-grab-on-turn = Grab on your turn
daily-share-title = lootrace daily race { $date }
daily-copied = Your result is copied. Paste it into a chat.

## The page: the first screen

page-description = A dice race with loot, for one to eight players.
# What a chat shows for any link to the game.
page-preview-title = Come and play lootrace
page-own-storage = This app keeps its own key. If you have played in the browser, copy your key from “You” there, and enter it under “You” here.
page-too-old = This browser is too old for lootrace. Use Chrome or Edge 108, Safari 16, Firefox 121, or a later one.
page-needs-script = lootrace needs JavaScript. Turn it on, and load this page again.
page-tagline = Race to the flag, and grab the loot first.
page-load-failed = Part of the game did not load.
page-load-again = Load it again
page-language-failed = That language did not load. Try again.
page-level-record = Won { $wins } of { $games }
page-level-unplayed = Not played
page-level-picker = Level of the bots
page-your-name = Your name
page-bad-code = A room code has six letters and digits. Check it, and try again.
page-invited = You are invited to room { $code }.
page-looking-for-room = Looking for room { $code }…
page-take-seat = Take a seat
page-watch = Watch
page-not-now = Not now
page-room-code = Room code
page-tactics-detail = Two dice and items
page-simple-detail = One die, pure luck
page-mode-picker = Rules
page-play-bots = Play against bots
page-join = Join
page-you = You
page-stash = Stash
page-key-during-game = You cannot change keys during a game. Finish or leave it, and open the link again.
page-back-to-game = Back to the game
page-key-only-own = Use it only if it is your own. Whoever made the link can play with it too.
page-key-is-kept = Your key as { $name } is kept, and you can switch back under You.
page-will-leave-room = You will leave room { $code }.
page-use-key = Use this key
page-link-has-key = This link holds a key.
page-link-has-key-for = This link holds a key for { $name }.
page-play-here = Play here instead
page-try-again = Try again
page-returning = Returning to room { $code }…
page-slow = The server has not answered yet…
page-out-of-reach = The server is out of reach.
page-redialling = Trying again…
page-check-network = If this lasts, check your network or ask the host.
page-request-waits = What you asked for waits until it is back.
page-from-operator = From the server's operator
page-dismiss-notice = Dismiss the notice

## The page: what the server's answers mean

page-chat-given-back = Your last line of chat may not have arrived, so it is back in its box.
page-key-link-cut = The key in that link is not whole. Copy or scan the link again.
page-link-without-code = That link has no room code in it. Type the code, or ask for a new link.
page-renamed = The operator has changed your name to { $name }.
page-key-in-use = You now play as { $name }, with that key.
page-name-fixed-by-seat = Your name is { $name }. It cannot change while you have a seat.
page-name-fixed-by-operator = Your name is { $name }. The operator has set it, so you cannot change it.
page-key-unknown = You now play as { $name }, but this server has no game of that key. If you have played with it, it is mistyped: enter it again, or switch back under You.
page-seat-gone = You no longer have a seat here, so you are watching.
page-name-taken = Someone in that room has your name. Change yours, and try again.
page-join-again = You can join again.
page-join-another = Start or join another game.
page-tap-outdated = Things have changed since your last tap, so it did nothing.
page-bad-name = Type a name of 1 to 16 characters, without # or a comma.

## The page: the table

page-board = Board
page-start-square = Start
page-my-piece = You
page-goal = The first to reach the flag on square { $square } wins.
page-turn-of = { $name }'s turn
page-first-move =
    { $mode ->
        [tactics] Tap a lit square, or a die, to move. Race to the flag!
       *[simple] Tap Roll to move. Race to the flag!
    }
page-first-loot = Tap a pile of loot before someone else does!
page-first-item = A lit square with an item on it spends that item to get there.
page-show-log = Show what happened
page-log = What happened
page-another-table = Find another table
page-watchers = { $count } watching
page-watching = You are watching.
page-seat-after-game = You get a seat after this game.
page-choice-hits = It hits { $name }.
page-idle-square = That square does nothing this time.
page-got = You got { part-some-goods }!
page-worth = That is worth { $gold } gold.
page-loot-lies = There is loot to claim: { part-some-goods }.
page-pile =
    Claim { part-some-goods } of { $weight } kg, worth { $gold } gold. The pile has { $drops ->
        [one] { $drops } drop.
       *[other] { $drops } drops.
    }
page-empty-pile = No { item-name } is here.
page-heavy = heavy
page-grab-freely = Tap a pile to claim
page-grab-ready = You have your grab
page-grab-after-any-move = Grab after any move
page-grab-after-own-move = Grab after you move
page-ways = Ways to square { $square }
page-choose-way = Choose one of { $count } ways to square { $square }.
page-your-bag = Your bag
page-bag-becomes-gold = What is in it at the end becomes gold.
page-bag-holds = The bag holds { $items }.
page-bag-empty = The bag is empty.
bag-load = { $weight }/{ $capacity } kg
page-die-shows = A die shows { $pips }.
page-die-wins = Win!
page-die-to = to { $square }
page-miss-turn = Miss your turn
page-roll = Roll
page-come-back = You count as away. Come back
page-spend = Spend
page-resigned = resigned
page-resting = resting
page-square = square { $square }
page-says = { $name } says: { $text }

## The page: rooms and results

page-room = Room { $code }
page-message = Message
page-say-something = Say something
page-send = Send
page-mute = Mute
page-unmute = Unmute
page-report = Report
page-mute-player = Mute { $name }
page-unmute-player = Unmute { $name }
page-report-player = Report { $name }
page-send-report = Send the report
page-nobody-met = Nobody has been in a room with you in the last ten minutes.
page-menu = Menu
page-close = Close
page-cancel = Cancel
page-share-title = Join my lootrace game
page-invitation = Friends scan this, or use the code { $code }
page-share = Share
page-copy-link = Copy link
page-link-copied = The link is copied. Send it to your friends.
page-copy-by-hand = It is selected. Copy it.
page-room-link = Link to this room
page-qr-code = The link as a QR code
page-invite = Invite a friend
page-ask-for-seat = Ask for a seat
page-leave-room = Leave the room
page-leave = Leave
page-leave-cost = You give up your seat.
page-ask-resign = Leave the game?
page-resign-cost = You resign, and cannot come back into this game.
page-resign = Resign
page-ask-switch = Go to room { $code }?
page-switch-resigns = You are in room { $code }. You would resign its game.
page-switch-leaves = You are in room { $code }. You would give up your seat.
page-resign-and-go = Resign and go
page-leave-and-go = Leave and go
page-ask-start = Start without them?
page-start-anyway = Start anyway
page-ask-remove = Remove { $name }?
page-remove-cost = They cannot come back into this room.
page-remove = Remove
page-remove-player = Remove { $name }
page-bot-of-level = { level-name } bot
page-is-ready = ✓ Ready
page-add-bot = Add a bot
page-add-bot-of-level = Add a bot: { level-name }
page-seats-taken =
    { $watchers ->
        [0] { $players } of { $seats }
       *[other] { $players } of { $seats }, and { $watchers } watching
    }
page-play-again = Play again
page-start-game = Start the game
page-ready = I am ready
page-unready = I am not ready
page-host-starts = { $name } starts the game.
page-nobody-yet = Nobody else is here yet. Wait, invite a friend or add a bot.
page-alone = Invite a friend or add a bot, or race alone.
page-invite-friends = Invite friends
page-solo-record = You have won { $wins } of { $games } against { level-name } bots.
page-new-rating = Your rating is { $rating }. Your rank is { $rank }.
page-keep-key = It belongs to a key in this browser, which can forget it. Keep a copy.
page-save-key = Save my key
page-no-thanks = No, thanks
page-result = Result
page-replay-step = Step { $step } of { $steps }
page-replay-close = Close the replay
page-replay-back = Back
page-replay-pause = Pause
page-replay-play = Play
page-replay-next = Next

## The page: lists and forms

page-asking = Asking the server…
page-option-turn = Seconds a turn (0 is no limit)
page-option-capacity = Kilograms in a bag
page-options-casual = With other squares or bags, games do not count in the standings.
page-new-room = A new { mode-name } room
page-create-room = Create the room
page-no-rooms = There is no public room now. Try a quick match, or create a room.
page-room-of = { $name }'s room
page-room-facts =
    { mode-name }, { $players } of { $seats }, { room-phase }, { $seconds ->
        [0] no time limit
       *[other] { part-seconds } a turn
    }
page-look-again = Look again
part-games =
    { $games ->
        [one] { $games } game
       *[other] { $games } games
    }
page-wins-in-games = { count-wins } in { part-games }
page-totals = You have { $gold } gold, and { page-wins-in-games }.
page-no-items = You have kept no items yet.
page-past-winner = { part-subject } won.
page-past-no-winner = Nobody won.
page-past-gold = You got { $gold } gold.
page-past-casual = It was casual, so it paid no gold.
page-provisional = provisional
page-rank = Rank
page-player = Player

## The page: name and key

page-never-played = You have not played here yet.
page-you-are = You are { $name }.
page-you-are-ranked = You are { $name }, #{ $tag }, with rating { $rating } and rank { $rank }.
page-scan-key = Scan this with your other device, or keep the link in a safe place.
page-copy-key = Copy key
page-key-copied = The key is copied. Keep it secret.
page-key-link = Link with key and name
page-save-your-key = Save your key
page-bad-key = A key has 32 characters, 0 to 9 and a to f. Check it, and try again.
page-ask-forget = Forget { $name }?
page-forget-cost = Unless you have a copy of this key, its record is lost to you.
page-forget = Forget
page-forget-key-of = Forget { $name }
page-key-ending = ends in { $digits }
page-switch-back = Switch back
page-switch-back-to = Switch back to { $name }
page-key-or-link = Key or link
page-change-name = Change name
page-record-stays = Your record belongs to your key, so it stays when your name changes.
page-other-device = Play on another device
page-hide-key = Hide my key
page-show-key = Show my key
page-enter-key = Enter a key
page-present-key-kept = Your present key is kept here, so you can switch back.
page-earlier-keys = Earlier keys

## The page: how to play

page-help-race-title = Reach the flag first.
page-help-race = That wins the race.
page-help-move-title = Move by one of two dice.
page-help-move = Tap the lit square where you want to end. In simple, you just roll one die.
page-help-catch-title = Land on a rival to catch them.
page-help-catch = They fall back 10 squares and spill their best item.
page-help-safe = Nobody is caught on the blue road, squares 1 to 10.
page-help-catch-simple = In simple, no square is safe, and they go back to the start.
page-help-loot-title = Tap a pile of loot at any time.
page-help-loot = The first to tap gets it, if it fits in their bag.
page-help-loot-simple = In simple, you never have to wait.
page-help-gold = At the end your bag becomes gold, and the winner gets 50 more.
page-help-squares = Squares
page-help-tile-title =
    { $tile ->
        [jump] Jump
        [back] Back
        [skip] Skip
       *[chest] A chest
    }
page-help-tile =
    { $tile ->
        [jump] moves you the same distance again.
        [back] returns you to where your move began.
        [skip] makes you miss your next turn.
       *[chest] drops loot when the first piece reaches or passes it.
    }
page-help-one-effect = Only the square that a die brings you to acts, and not the one where a Jump ends.
page-help-items = Items
page-help-spend = In tactics you may spend one item a turn, and give up its gold.
page-help-item-title = The { item-name }
page-help-item = { item-use }.
page-help-keys-title = Keys
page-help-keys = Z and X take a die, and Space takes the one that goes furthest. C, V, B and so on spend an item. 1 to 7 claim from the piles. T opens the chat, R starts a game or says that you are ready, and Esc leaves.

## The page: a match, a review, the daily race and sound

page-save-rules = Save the rules
page-new-match = Start a new match
page-next-game = Next game
page-match-score = { $wins } of { $goal } wins
page-podium = The podium
page-review = What decided it
page-rule-no-match = The games go on without a champion.
page-rule-seats =
    { $seats ->
        [one] { $seats } seat.
       *[other] { $seats } seats.
    }
page-daily-streak = { $days }-day streak
page-daily-legend = Each square is your place after a turn: green is first. Par is what a hard bot needs.
page-daily-leave-cost = It still counts as today's try.
page-daily-again = Try again, for practice
page-copy-result = Copy my result
page-result-to-share = Your result, to share
page-sound = Sound

## The server's refusals

error-no-such-room = No room has that code. Check it with the host.
error-no-such-player = Nobody here has that name. Check the spelling.
error-no-such-drop = There is no such drop to claim.
error-kicked = The host removed you from that room. Join another.
error-name-taken = Someone there has that name, or one that looks like it. Pick another.
error-room-full = That room is full. Watch it, or join another.
error-no-seat-for-bot = Every seat is taken. Kick someone to make room.
error-too-many-watchers = That room has all the watchers it can take. Try later.
error-in-progress = A game is running in that room. Wait for its end.
error-no-game = No game is running. The host opens one.
error-watching = You are only watching. Ask for a seat to play.
error-not-host = Only the host can do that. Ask them.
error-not-your-turn = It is not your turn. Wait for it.
error-bad-move = These dice and your bag do not allow that move. Pick one of the moves on offer.
error-own-kick = You cannot kick yourself. Leave instead.
error-creator-kick = Nobody can kick the player who created the room. You can start without them.
error-disk-low = The server's disk is nearly full, so no new game can start. Tell its operator.
error-storage-quota = Your address has stored as much as it may for now. Try again later.
error-quick-match-kick = Nobody can kick a person from a quick match. Create a room to choose who plays.
error-seats-among-strangers = Among strangers, one address may hold three seats. Try quick match again.
error-walked-out = An address that keeps leaving quick matches plays only with itself for ten minutes.
error-chat-too-fast = You are chatting too fast. Wait a second.
error-no-such-game = You played no finished game of that number. See your games.
error-database-damaged = The server's database is damaged there. Tell its operator.
error-database-unreadable = The server cannot read its database. Tell its operator.
error-no-room = You are in no room. Create or join one.
error-greeted = You have said hello. Send your name.
error-forgotten = The server's operator has removed your record. If you come back, you start afresh.
error-rekeyed = The server's operator has moved your record to a new key. Ask them for it.
error-banned = This server's operator has banned you. Ask them why.
error-banned-until = This server's operator has banned you until { $time } UTC. Ask them why.
error-room-closed = The operator has closed room { $code }.
error-silenced = This server's operator has turned off your chat. You can still play.
error-silenced-until = This server's operator has turned off your chat until { $time } UTC. You can still play.
error-nobody-to-report = Nobody of that name or tag has been in a room with you in the last ten minutes.
error-too-many-reports = Too many reports have come from your network. Try again in a few hours, or tell the operator yourself.
error-frame-too-long = A frame holds at most 1,024 bytes.
error-message-too-long = A WebSocket message holds at most 16 KiB.
error-no-greeting = This is a lootrace server. Start with hello and the version, 1.
error-name-too-late = No name came in time. Connect again and send one.
error-shutdown = The server is stopping. Come back shortly.
error-no-name = Send your name first.
error-in-room = You are in a room. Leave it first.
error-elsewhere = Your game is on another server, which cannot be reached just now. Try again in a moment.

error-replaced = Your key has connected from somewhere else. Play on there.
error-server-full = This server has all the connections it can take. Try later.
error-address-full = Your address has all the connections it may. Close one.
error-no-more-rooms = This server has all the rooms it can hold. Try later.
error-no-more-seats = Your address holds all the seats it may. Leave one first.
error-qr-too-long = A QR code holds at most { $bytes } bytes.
error-bad-version = This server speaks version 1 only.
error-not-text = That is not UTF-8. Send UTF-8 text.
error-unknown-command = That is not a command. Try create, join, dice, claim or quit.
error-classic-die = A die shows 1 to 6. Roll again.
error-classic-command = The commands are open, dice, claim, say, report and quit.
error-bad-key = A key is 32 hex digits. Omit it to get one.
error-bad-ready = Ready is yes or no.
error-needs-number = That needs a number. Give the id.
error-bad-claim = Claim a drop by its number, or by its item, such as coin.
error-bad-chat = Say something, in 200 characters at most.
error-bad-code = A room code is six letters and digits.
error-bad-level = A bot is easy, normal or hard.
error-name-length = A name has 1 to 16 characters.
error-name-punctuation = A name holds no comma or number sign and does not begin with a star.
error-name-invisible = A name holds no control or invisible character.
error-name-reserved = That word is part of the protocol; pick another name.
error-board-size = A board has 10 to 100 squares, not { $squares }.
error-board-letter = Square { $square } is not one of the letters . J B S C.
error-board-start = Square 0 must be plain Go, written as a dot.
error-board-wall = Six Backs in a row, from square { $square }, are a wall that nobody can pass.
error-unknown-option = The options are mode, board, size, catch, capacity, seats, turn, public, wins and daily, as in size=40.
error-only-mode = The only option here is mode; use create for the others.
error-size-disagrees = The size is { $size } but the board has { $squares } squares; give only one of them.
error-out-of-range = The value of { $option } is a number from { $least } to { $most }.
error-bad-mode = Mode is simple or tactics.
error-bad-catch = Catch is ignore or apply.
error-bad-public = Public is yes or no.
error-quick-match-fixed = A quick match cannot be changed. Create a room to choose its options.
error-not-creator = Only the player who created the room can change who may join it.
error-too-few-seats = More players are seated than that. Remove someone first.
error-daily-fixed = A daily race is the same for everyone, so it cannot be changed.
error-daily-off-turn = In a daily race, everyone grabs only on their own turn.
error-bad-date = That is not a race day. Write a date from 2000 on, such as 2027-01-31.
error-future-date = That day has not begun anywhere yet. Check your device's date.
error-no-review = You played no finished game of tactics with that number. See your games.
error-no-such-page = There is no such page. Check the link.

## Both terminal clients: connecting

terminal-unknown-host = no machine is named { $host }; check the spelling of the address
terminal-unreachable = nothing answers at { $address } ({ $cause }); check the address, or start a server there with `lootrace serve`
terminal-connection-refused = connection refused
terminal-timed-out = timed out
terminal-port-in-use = { $address } is in use, perhaps by another lootrace server; stop that, or choose another port with { $flag }
terminal-folder-in-use = another lootrace server is using { $folder }; stop it, join it with `lootrace play{ $address }`, or give this one its own folder with --data
terminal-not-lootrace = { $address } does not answer like a lootrace server; check the address and port, and whether it needs https://, http:// or tls:// in front
terminal-silent = { $address } takes the connection but does not answer; check the address and port, or try later
terminal-no-websocket = cannot play at { $address }: { $cause }
terminal-not-http = its answer is not HTTP; check the port, and whether it needs https:// or tls://
terminal-moved = it has moved; use { $address }
terminal-http-status =
    it answers with status { $status }; { $cause ->
        [no_websocket] a proxy in front of the server does not pass WebSocket on. Its operator can mend that with "Behind a proxy" in the operating manual
        [redirect] open the link in a browser, and use the address that it leads to
        [bad_request] check whether the link needs https://, and that any proxy there passes WebSocket on
        [forbidden] a proxy in front of the server keeps you out, so ask its operator
        [busy] it is busy, so try again later
        [no_server] the proxy there cannot reach the lootrace server. Check that it runs, or try later
       *[other] no lootrace server is there, so check the link and its path
    }
terminal-insecure = no secure connection to { $address }: { $cause }
terminal-lost = the connection to { $address } was lost; check that the server is running, and try again
terminal-bad-config = cannot keep your name and keys in { $path }: { $cause }; mend that, or choose another folder with --config
terminal-unfinished-game = You are back in your unfinished game. Leave it to go to another room.
terminal-earlier-room = You are back in your earlier room, with its own options. For others, leave it and create one.
terminal-reconnecting = Connection lost, reconnecting…
terminal-not-sent = Not sent: still reconnecting.
terminal-not-yet = Not yet: { $cause }
terminal-room-lost = Reconnected, but you are no longer in your room.

## Both terminal clients: name and key

terminal-ask-name = What is your name?
terminal-usual-name = Player
terminal-enter-for = (Enter for { $name })
terminal-name-in-other-terminal = { $name } is already playing in another terminal.
terminal-name-in-room = Someone in that room is already called { $name }, or nearly so.
terminal-ask-other-name = Play under another name?
terminal-other-name = Using another name: { $name }.
terminal-names-taken = every name like { $name } is taken; choose another with --name
terminal-no-name = the input ended before a name; give one with --name
terminal-command-for-name = the input begins with a command, not a name; give one with --name
terminal-ask-key = This link holds a player's key. Use it only if it is your own. Play with it, as { $name }?
terminal-earlier-key = For the earlier key, play with --name { $name }.
terminal-bad-key = A key is 32 characters, each a digit or a letter from a to f.
terminal-new-name = You play as { $name } now.
terminal-unknown-key = That key has no games on this server, so check it for a typo. You play as { $name } now, from nothing.
terminal-name-fixed = The server's operator has set your name, so it stays.
terminal-not-saved = That will not last: { $cause }
terminal-open-key-link = On another device, open { $link }

## Both terminal clients: games and rooms

terminal-game-starts = Game { $id } starts: { $names } race to square { $square }.
terminal-game-over = Game over.
terminal-scored = { part-subject } ended on square { $square } with { $gold } gold.
terminal-goods =
    { $quantity ->
        [one] { item-name }
       *[other] { item-count }
    }
terminal-offer =
    Drop { $id }: { terminal-goods }{ $mode ->
        [tactics] { " " }({ item-use })
       *[simple] { "" }
    }, weight { $weight }, value { $gold }
line-drop = { $offer }.
terminal-dropped =
    { $offer }, from the { $source ->
        [chest] chest
       *[catch] catch
    } on { $square }.
terminal-own-already = You already have { part-the-goods }.
terminal-grab-ready = You have your grab.
terminal-grab-after-own-move = No grab until you move.
terminal-grab-after-any-move = No grab until anyone moves.
terminal-broken-rules = NOT a fair game: the server did not follow the rules.
terminal-level-record = { level-name } { $wins } of { $games }
terminal-solo-record = Your wins against bots: { $levels }.
terminal-stopped-watching = You are no longer watching.
terminal-name-taken = Someone there has your name. Change yours in the lobby, and try again.
terminal-room-full = The room is full.
terminal-paused = The game is paused until a player returns.
terminal-joined = { $name } joined.
terminal-left =
    { $why ->
        [kicked] { $name } was removed from the room.
        [absent] { $name } was away, and lost the seat.
        [closed] { $name } is out, because the room is closing.
       *[chose] { $name } left.
    }
terminal-host =
    { $me ->
        [name] You are the host now.
       *[nobody] { $name } is the host now.
    }
terminal-away =
    { $me ->
        [name] You count as away.
       *[nobody] { $name } is away.
    }
terminal-returned = { $name } is back.
terminal-said = { $name }: { $text }
terminal-ready = { $name } is ready.
terminal-unready = { $name } is not ready.
terminal-watcher-count =
    { $count ->
        [one] { $count } watcher
       *[other] { $count } watchers
    }
terminal-watchers =
    { $count ->
        [0] Nobody is watching now.
       *[other] This room has { terminal-watcher-count }.
    }
terminal-countdown-stopped = The countdown has stopped.
terminal-opens-after = The game starts by itself once two people have waited { $seconds } seconds.
terminal-seat-after-game = A game is running. You watch it, and get a seat when it ends, if one is free.
terminal-tally = { count-wins }, { count-gold }
terminal-unranked = You are not in the standings yet.
terminal-rank =
    Your { $kind ->
        [provisional] provisional rating
       *[settled] rating
    } is { $rating }, and your rank is { $rank }.
# As in strftime.
terminal-time-format = %F %R %Z

## The line client

line-notice = Notice from the server's operator
line-welcome = Welcome, { $name }. Type help for the commands.
line-wait-over = The server is answering again.
line-language = The language is { language-name } now.
line-which-language = Type language and then one of these: { $languages }.
line-board = The board is { $board }
line-safe-squares = Nobody is caught on squares 1 to { $last }: they are safe.
line-podium = { $place }. { $name }, { count-wins }.
line-no-review = Type review with the number of a game. Type games to list yours.
terminal-bot-joined = { $name } joined. It is a bot of level { level-name }.
line-rematch = Type open for a rematch.
line-another-game = Type join for another game.
line-return = To return, type the word here.
line-bag = Your bag holds { $weight } of { $capacity } weight, worth { $gold }.
line-key = It is { $key }
line-muted = { $name } is muted.
line-unmuted = { $name } is no longer muted.
line-report-whom = Say whom, as in: report NAME
line-yes-or-no = Type yes or no.
line-not-reported = No report was sent.
line-no-moves = You have no move to choose now.
line-no-such-choice = No choice had that number. Type moves to list them.
line-stash = Your stash: gold { $gold }, wins { $wins }, ranked games { $games }.
line-stash-item = { item-name }: { $quantity }.
line-standing =
    { $rank }. { $name } ({ $tag }): gold { $gold }, wins { $wins }, games { $games }, rating { $rating }{ $kind ->
        [provisional] { " " }(provisional)
       *[settled] { "" }
    }.
line-room = Room { $code } is { room-phase }, with { $players } of { $seats } seats taken; { $name } is host. It plays { mode-name }.
line-room-clock =
    { $seconds ->
        [0] A turn has no time limit.
       *[other] A turn may take { part-seconds }.
    }
line-past-game =
    Game { $id }, { $ended }: { $winner ->
        [me] you
        [nobody] nobody
       *[other] { $name }
    } won{ $kind ->
        [ranked] , and your gold was { $gold }.
       *[casual] . It was casual, so it paid no gold.
    }
line-no-rooms = There are no public rooms. Type join to start one.
line-no-standings = Nobody has played a ranked game yet.
line-no-games = You have finished no game yet.
line-lobby = You are in the lobby. Type join for a quick match, create, or rooms.
line-in-room = You are in room { $code }. Seated: { $names }.
line-watching-room = You are watching room { $code }. Seated: { $names }.
line-away-name = { $name } (away)
line-tally = { $name } { terminal-tally }
line-tallies = So far in this room: { $tallies }.
line-two-tallies = { $first }; { $second }
line-ask-for-seat = To ask for a seat, type watch { $code } next.
line-invitation = Friends join with: { $command }
line-invitation-link = Or they open this in a browser: { $link }
line-you-are-host = You are the host. Type open to start, or bot to add one.
line-host = { $name } is the host, and starts the game.
line-last-game = The last game here was game { $id }.
line-running = Game { $id } is running.
line-player = { $name } is on { $square }, carrying { $weight } of { $capacity } weight, worth { $gold }.
line-player-with-items = { $name } is on { $square }, carrying { $weight } of { $capacity } weight, worth { $gold }: { $items }.
line-stack =
    { $quantity ->
        [one] { item-name }
       *[other] { item-name }×{ $quantity }
    }
line-programs-turn = Your program's turn.
line-program-fails-move = Your program makes the default move: { $cause }
line-program-fails-claim = Your program passes: { $cause }
line-roll = Your turn. Press Enter to roll.
line-choice = { $number }: { $choice }
line-choose = Type a number, or press Enter for the die that goes furthest.
line-not-a-command = That is not a command. Type help for the list.
line-did-you-mean = That is not a command. Did you mean { $command }? Type help for the list.
line-help-game = In a game: roll (or y, or an empty line), a choice's number, move STEPS, move STEPS ITEM, moves, claim ITEM (such as claim coin), claim ID, say TEXT, look, here (if you count as away)
line-help-room = In a room: open, bot (easy, normal or hard), ready (or ready no), kick NAME, rules, set (changes them, as in set wins=3 turn=60), leave
line-help-outside = Outside: daily (today's race), join (quick match), join CODE, watch CODE, watch CODE next (asks for a seat, also while you watch), rooms, replay GAME, review GAME, name NAME, key (shows yours), key KEY, create (with options if you like: mode=simple size=40 seats=4 public=yes wins=3)
line-help-anywhere = Anywhere: mute NAME, unmute NAME, report NAME (tells the operator, also of someone who has just left), stash, standings, rank, games, review (what decided the last game), language (such as language ko), help, quit (or n)

## The full screen: keys

terminal-any-key = any key
terminal-key-help = help
terminal-key-leave = leave
terminal-key-quit = quit
terminal-key-pick = pick
terminal-key-change = change
terminal-key-create = create
terminal-key-back = back
terminal-key-go = go
terminal-key-new-name = new name
terminal-key-show-key = show key
terminal-key-enter-key = enter a key
terminal-key-browse = browse
terminal-key-scroll = scroll
terminal-key-join = join
terminal-key-watch = watch
terminal-key-replay = replay
terminal-key-toggle-mute = mute or unmute
terminal-key-report = report
terminal-key-yes = yes
terminal-key-no = no
terminal-key-send = send
terminal-key-cancel = cancel
terminal-key-again = again
terminal-key-play = play
terminal-key-pause = pause
terminal-key-step = step
terminal-key-speed = speed
terminal-key-close = close
terminal-key-return = return
terminal-key-chat = chat
terminal-key-ask-for-seat = ask for a seat
terminal-key-mute = mute
terminal-key-standings = standings
terminal-key-move = move
terminal-key-best-die = best die
terminal-key-roll = roll
terminal-key-take = take
terminal-key-rematch = rematch
terminal-key-room = room
terminal-key-start = start
terminal-key-bot = bot
terminal-key-kick = kick
terminal-key-level = level
terminal-key-ready = ready
terminal-key-options = rules
terminal-key-save = save
terminal-key-review = see why
terminal-key-share = copy result
terminal-key-retry = try again
terminal-key-new-match = new match
terminal-key-unready = not ready

## The full screen: bars and questions

terminal-too-small = This window is too small: { $width }×{ $height }. lootrace needs { $columns }×{ $rows }. Enlarge it, or press q to quit.
terminal-title-room = room { $code }
terminal-title-game =
    { $kind ->
        [ranked] ranked
       *[casual] casual
    } game { $id }
terminal-title-watching = watching
terminal-notice = SERVER NOTICE: { $text }
terminal-prompt-chat = Say:
terminal-prompt-code = Room code:
terminal-prompt-name = New name:
terminal-prompt-key = Key or its link:
terminal-question-closed = Things have changed, so that question no longer holds.
terminal-ask-title = Are you sure?
terminal-ask-quit = Quit?
terminal-cost-resign = You resign the game.
terminal-cost-host = Another player becomes the host.
terminal-cost-room = The room closes, and its code stops working.
terminal-cost-server = Your server stops, for the others on it too.
terminal-room-comes-back = Start it again soon, and the room is back.
terminal-ask-suspend = Suspend? Your server stands still until you type fg.
terminal-ask-start = Start anyway?
terminal-ask-another-game = Find another game?
terminal-ask-kick = Kick { $name }? They lose their seat, but could join again as a new player with the code.
terminal-pick-to-kick = Pick whom to kick with ↑ and ↓.
terminal-muted = muted
terminal-reported-already = You have already reported { $name }.

## The full screen: the lobby

terminal-lobby = Lobby
terminal-about-quick-match = Play with whoever else is waiting.
terminal-about-create = A room with your own rules, for friends or bots.
terminal-menu-join = Join by code
terminal-about-join = Type the six characters that a friend gave you.
terminal-menu-watch = Watch by code
terminal-about-watch = Look on without taking a seat.
terminal-about-rooms = Pick one to join or watch.
terminal-about-stash = All that you have won in ranked games.
terminal-about-standings = The fifty best players here.
terminal-menu-identity = Name and key
terminal-about-identity = Change your name, or play on two devices.
terminal-about-games = Pick one to replay it.
terminal-about-language = Enter changes it to { $language }.
terminal-wins = Wins
terminal-games = Games
terminal-tag = Tag
terminal-provisional = A rating with ? is provisional: it has few games.
terminal-game = Game
terminal-ended = Ended
terminal-winner = Winner
terminal-winner-me = You
terminal-winner-nobody = nobody
terminal-casual = casual
terminal-code = Code
terminal-mode = Mode
terminal-state = State
terminal-turn = Turn
terminal-host-column = Host
terminal-clock =
    { $seconds ->
        [0] no limit
       *[other] { $seconds } s
    }
terminal-no-rooms = There are none now. Quick match opens one.
terminal-about-mode = In tactics you choose between two dice and spend items. In simple you only roll.
terminal-about-public = A room that anyone can join is listed in the lobby.
terminal-about-daily = Today's board and dice, the same for everyone.
terminal-about-wins = The first to win this many games is the champion.
terminal-about-seats = How many may sit down, bots included.
terminal-option-turn = Seconds a turn
terminal-about-turn = When the time is up, the server moves for you. 0 is no limit.
terminal-about-catch = Whether a Jump, Back or Skip square still acts after you catch someone on it.
terminal-about-casual = If you change this, the game does not count for the standings.
terminal-option-capacity = Bag capacity
terminal-option-board = Own board
terminal-about-board = Type a letter a square: . go, J jump, B back, S skip, C chest.
terminal-you-play-as = You play as { $name }.
terminal-record-and-key = Your record here belongs to a secret key, so a new name keeps it.
terminal-other-device = To play as yourself on another device, show your key here and enter it there.

## The full screen: the waiting room and the result

terminal-players-of = Players { $players }/{ $seats }
terminal-space-starts = Space starts the game
terminal-waiting-for = Waiting for { $name } to start
terminal-all-ready = all ready
terminal-some-ready = { $ready }/{ $guests } ready
terminal-invite-nobody = Only this machine can join. For friends, run: lootrace host
terminal-invite-network = Friends on your network scan the code, open this, or give it to lootrace play:
terminal-invite = Friends scan the code, open this link, or give it to lootrace play:
terminal-empty-seat = empty
terminal-remark-bot = bot
terminal-remark-ready = ready
terminal-remark-out = out
terminal-remark-away = away
terminal-remark-resting = zzz
terminal-bots-now = The bots are now { level-name }.
terminal-bots-are = The bots are { level-name }.
terminal-banner-won = YOU WIN
terminal-banner-lost = FINISH
terminal-won-race = { part-subject } won the race.
terminal-won-race-and-gold =
    { part-subject } won the race, and { $gold } gold with it{ $me ->
        [name] !
       *[nobody] .
    }
terminal-nobody-won = Nobody won this game.
terminal-column-square = square
terminal-column-gold = gold
terminal-column-tally = tally
terminal-ready-name = { $name } (ready)
terminal-also-next = Also in the next game: { $names }
terminal-loot-in-stash = Your loot is in your stash.
terminal-all-in-stash = Your gold and loot have been added to your stash.

## The full screen: the game. A headline has nine columns, and a square's word five

terminal-headline-away = AWAY
terminal-headline-returns = returns
terminal-headline-paused = Paused
terminal-headline-all-away = everyone is away
terminal-headline-finished = Finished
terminal-headline-my-turn = YOUR TURN
terminal-headline-to-move = to move
terminal-headline-pick = Pick one
terminal-headline-roll = Space rolls
terminal-headline-rest = Space skips it
terminal-headline-seconds = { $seconds }s
terminal-headline-end = The end
terminal-headline-place = { $turn } of { $turns }
terminal-headline-speed = at { $speed }×
terminal-more-moves = On the board: { $keys }
terminal-move-wins = WINS
terminal-move-hit =
    { $hit ->
        [stun] stun
        [break] break
       *[catch] catch
    } { $piece }
terminal-tile =
    { $tile ->
        [start] start
        [finish] GOAL
        [jump] jump
        [back] back
        [skip] skip
       *[chest] chest
    }
terminal-shout =
    { $what ->
        [jump] JUMP
        [back] BACK
        [skip] ZZZ
        [catch] POW!
        [stun] BONK!
        [block] CLANG!
       *[win] WIN!
    }
terminal-legend-safe = safe from catches
terminal-column-position = pos
terminal-column-bag = bag
terminal-column-weight = kg
terminal-column-use = use
terminal-too-heavy = too heavy
terminal-bag-full = full
terminal-loot-here = Chests drop loot here.
terminal-new-loot = Loot: { $goods }

## The full screen: how to play. A line has 74 columns

terminal-help-race-title = Race.
terminal-help-race =
    { $mode ->
        [tactics] Move by one of two dice.
       *[simple] Take turns to roll.
    } The first to the goal wins.
terminal-help-tile =
    { $tile ->
        [jump] move the same distance again
        [back] return to where your move began
        [skip] miss your next turn
       *[chest] drops loot when the first piece reaches or passes it
    }
terminal-help-safe-title = safe
terminal-help-safe = nobody is caught on squares 1 to { $last }
terminal-help-catch = Land on a rival to catch them: they fall back { $squares } and spill an item.
terminal-help-catch-simple = Land on a rival to catch them: they start over, and loot drops.
terminal-help-grab-title = Grab.
terminal-help-grab = Press 1 to 7 at any moment to take from a pile. The first gets it, if it fits in their bag.
terminal-help-grab-simple = ★★★ is worth a lot for its weight.
terminal-help-grab-round = Then you must move before you grab again.
terminal-help-grab-move = Then someone must move before you grab again.
terminal-help-keep-title = Keep.
terminal-help-keep = You get the value of your bag in gold, and { $gold } more for a win.
terminal-help-hits = Beside a move, { $catch }B catches B, { $stun }B stuns B, and { $block }B only breaks B's shield.
terminal-help-keys = s shows standings, m mutes or reports, Ctrl-C exits and keeps your seat.
# "wide" if the terminals of this language often give two columns to a character of ambiguous width.
terminal-ambiguous-width = narrow
terminal-digit-separator = ,
