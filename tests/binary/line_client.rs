//! `lootrace play --plain`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use lootrace::game::Item;
use tempfile::tempdir;

use crate::CHESTS;
use crate::support::*;

fn play(home: &Path, arguments: &str) -> Command {
    let mut command = lootrace(&format!("play --plain {arguments} --config"));
    command.arg(home);
    command
}

#[test]
fn script_plays_and_the_end_of_input_keeps_the_seat() {
    let (server, home) = (Server::start(&format!("--board {CHESTS}")), tempdir().unwrap());
    let mut client = play(home.path(), &format!("localhost:{}", server.address.port()));
    let (code, said, _) = run(
        &mut client,
        "\u{FEFF}김민수\r\nCREATE turn = 60\r\nopen\r\n\r\nclaim 1\r\ncliam 2\r\nsay hi\r\n"
            .as_bytes(),
    );
    let sentences = [
        "What is your name?",
        "Welcome, 김민수.",
        "Your turn.",
        "You rolled",
        "Drop 1:",
        "You claimed",
        "Did you mean claim?",
        "김민수: hi",
    ];
    assert!(code == 0 && sentences.iter().all(|sentence| said.contains(sentence)), "{said}");
    let key_file = std::fs::read_dir(home.path().join("keys")).unwrap().next().unwrap().unwrap();
    assert_eq!(key_file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let said = run(&mut play(home.path(), &server.address.to_string()), b"n\n").1;
    assert!(said.contains("Game 1 is running") && said.contains("김민수 resigned."), "{said}");
    assert!(run(&mut client, b"games\nreplay 1\n").1.contains("nobody won"));
}

#[test]
fn join_gives_up_an_old_waiting_seat_but_not_a_running_game() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let (code, _host) = Wire::room(server.address, "", ["bob"]);
    let visit = |flags: &str, input: &[u8]| {
        run(&mut play(home.path(), &format!("{} --name ann {flags}", server.address)), input).1
    };
    visit("", b"create\n");
    assert_eq!(run(server.command("admin say").arg("Back at nine."), b"").0, 0);
    let said = visit(&format!("--join {code}"), b"leave\ncreate\nopen\n");
    assert!(said.contains(&format!("in room {code}")) && said.contains("Back at nine."), "{said}");
    assert!(visit(&format!("--join {code}"), b"").contains("back in your unfinished game"));
}

#[test]
fn script_is_answered_in_order_and_never_mistaken_for_a_name() {
    let (server, home) = (Server::start("--bot-beat-ms 0"), tempdir().unwrap());
    let (code, _, error) =
        run(&mut play(home.path(), &server.address.to_string()), b"create\nroll\n");
    assert!(code == 1 && error.contains("--name") && !home.path().join("name").exists(), "{error}");
    let mut client = play(home.path(), &format!("{} --name ann", server.address));
    let script = format!("create board=.JJJJJJ...\nopen\nlook\n{}", "roll\n".repeat(10));
    assert!(run(&mut client, script.as_bytes()).1.contains("Game 1 is running"));
    let said = run(&mut client, b"").1;
    assert!(said.contains("Game over. You won!") && said.contains("Fair dice"), "{said}");
    let said = run(&mut client, b"leave\nname annie\ngames\n").1;
    assert!(said.contains("you won. It was casual, so it paid no gold."), "{said}");
}

#[test]
fn script_fails_if_the_server_dies_before_answering_it() {
    let (listener, home) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempdir().unwrap());
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let mut wire = Wire::over(listener.accept().unwrap().0);
        wire.send("hello#1#mock");
        wire.until("ping");
        wire.send(&format!("welcome#ann#{}\0pong", key_of("x")));
        wire.until("ping");
    });
    let (code, _, error) =
        run(&mut play(home.path(), &format!("{address} --name ann")), b"create\n");
    assert!(code == 1 && error.contains("was lost"), "{error}");
}

#[test]
fn each_bad_destination_gets_one_sentence() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let (full, _host) = Wire::room(server.address, "seats=1", ["host1"]);
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let other_address = other.local_addr().unwrap();
    std::thread::spawn(move || {
        other.accept().unwrap().0.write_all(b"HTTP/1.1 400 \x1b[2J\r\n\r\n")
    });
    // Bound, so that nothing else takes the port, but not listening.
    let deaf = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    deaf.bind(&std::net::SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let cases = [
        (silent.local_addr().unwrap().to_string(), "takes the connection but does not answer"),
        (deaf.local_addr().unwrap().as_socket().unwrap().to_string(), "lootrace serve"),
        (other_address.to_string(), "does not answer like a lootrace server"),
        (format!("{} --join 222222", server.address), "Check it with the host"),
        (format!("{} --join {full}", server.address), "That room is full"),
    ];
    for (destination, advice) in cases {
        let (code, said, error) =
            run(&mut play(home.path(), &format!("{destination} --name ann")), b"");
        assert!(
            code == 1 && said.is_empty() && error.lines().count() == 1 && error.contains(advice),
            "{error}"
        );
    }
}

#[test]
fn second_client_takes_another_name_and_a_replaced_one_stays_away() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let mut client = play(home.path(), &format!("{} --name ann", server.address));
    let mut first =
        client.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut said = BufReader::new(first.stdout.take().unwrap()).lines();
    assert!(said.next().unwrap().unwrap().starts_with("Welcome, ann."));
    let key = std::fs::read_to_string(
        std::fs::read_dir(home.path().join("keys")).unwrap().next().unwrap().unwrap().path(),
    )
    .unwrap();
    assert!(run(&mut client, b"").1.contains("Welcome, ann2."));

    let mut thief = Wire::connect(server.address);
    thief.ask(&format!("hello#1\0name#ann#{key}"));
    assert_eq!(eventually("the exit", || first.try_wait().unwrap()).code(), Some(1));
    assert_eq!(thief.ask("rooms"), ["end#rooms"]);
}

#[test]
fn nothing_from_a_broken_server_reaches_the_terminal_as_a_control_sequence() {
    let (listener, home) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempdir().unwrap());
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let (mut wire, evil) =
            (Wire::over(listener.accept().unwrap().0), "e\x1b[2J\u{9b}\x07\u{202E}");
        wire.send(&format!("hello#1#{evil}"));
        wire.until("ping");
        wire.send(&format!(
            "welcome#{evil}#{}\0room#ABCDEF#player#99\0joined#{evil}#person\0end#room\0pong",
            key_of("x")
        ));
        wire.until("rooms");
        wire.send(&format!(
            "said#{evil}#{evil}\0error#{evil}#{evil}\0standing#1#{evil}#{evil}#1#1#1\0turn#{evil}#{}", u64::MAX));
        wire.send(&format!("start#1#..........#ignore#0#casual##{evil}\0drop#1#1001#{evil}#255#1#1#chest#255\0moved#{evil}#6#250#251#jump\0over#nobody#"));
        wire.until("ping");
        wire.send("pong");
    });
    let (code, said, _) = run(&mut play(home.path(), &format!("{address} --name ann")), b"rooms\n");
    assert!(
        code == 0
            && said.contains("e[2J: e[2J")
            && !said.contains(|c: char| c != '\n' && lootrace::game::is_unprintable(c)),
        "{said:?}"
    );
}

#[test]
fn piped_client_plays_simple_unless_told_and_numbers_the_choices_of_tactics() {
    let (server, home) = (Server::start(&format!("--board {CHESTS}")), tempdir().unwrap());
    let address = server.address;
    let said = run(&mut play(home.path(), &format!("{address} --name ann")), b"create\nopen\n").1;
    assert!(said.contains("Press Enter to roll."), "{said}");
    let mut client = play(home.path(), &format!("{address} --name bob --mode tactics"));
    let said = run(&mut client, b"create\nopen\nmove 9\n").1;
    assert!(said.contains("\n1: Go ") && said.contains("do not allow that move"), "{said}");
    let steps = &said.split_once("\n1: Go ").unwrap().1[..1];
    assert!(run(&mut client, b"1\n").1.contains(&format!("You took the {steps} ")));
}

#[test]
fn player_claims_by_item_and_is_told_of_the_grab_and_the_safe_squares() {
    let (server, home) = (Server::start(&format!("--board {CHESTS}")), tempdir().unwrap());
    let mut client = play(home.path(), &format!("{} --name ann --mode tactics", server.address));
    let said = run(&mut client, b"create\nopen\nroll\n").1;
    assert!(said.contains("squares 1 to 10: they are safe.\nYou have your grab."), "{said}");
    let goods = said.split_once("Drop 1: ").unwrap().1;
    let item = Item::ALL.into_iter().find(|item| goods[..8].contains(item.name())).unwrap();
    let said = run(&mut client, format!("Claim {}\n", item.name().to_uppercase()).as_bytes()).1;
    assert!(said.contains("You claimed") && said.ends_with("No grab until you move.\n"), "{said}");
    let said = run(&mut client, b"roll\n").1;
    let (before, after) = said.split_once("You took the").unwrap();
    assert!(before.contains("they are safe.") && before.contains("No grab until you move."));
    assert!(after.contains("You have your grab."), "{said}");
}

#[test]
fn friend_who_joins_in_mid_game_watches_and_is_then_seated() {
    let (server, home) = (Server::start("--command-rate 0"), tempdir().unwrap());
    let (code, [mut ann]) = Wire::room(server.address, "", ["ann"]);
    ann.ask("open");
    let mut command = play(home.path(), &format!("{} --name Ann --join {code}", server.address));
    let mut friend = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(friend.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("get a seat when it ends")));
    while !ann.ask("dice").iter().any(|frame| frame.starts_with("joined#Ann2#")) {}
    assert!(said.any(|line| line.contains("Seated: ann, Ann2")));
    drop(friend.stdin.take());
    assert!(friend.wait().unwrap().success());
}

#[test]
fn notice_cannot_be_imitated_and_a_ban_ends_the_client() {
    let (listener, config) =
        (std::net::TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let play = format!(
        "play {} --name ann --config {}",
        listener.local_addr().unwrap(),
        config.path().display()
    );
    let mock = std::thread::spawn(move || {
        let mut wire = Wire::over(listener.accept().unwrap().0);
        wire.send("hello#1#mock");
        wire.until("ping");
        wire.send(&format!("welcome#ann#{}\0notice#Back at 9 #soon\0pong", key_of("ann")));
        wire.until("ping");
        wire.send("error#banned#You are banned.");
    });
    let (code, said, error) = run(&mut lootrace(&play), b"");
    mock.join().unwrap();
    assert!(
        said.contains("\n### Notice from the server's operator ### Back at 9 #soon\n"),
        "{said}"
    );
    assert!(code == 1 && error.contains("You are banned."), "{error}");
}

#[test]
fn reconnection_resumes_as_the_same_device_and_gives_way_to_another() {
    let (listener, home) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempdir().unwrap());
    let mut command = play(home.path(), &format!("{} --name ann", listener.local_addr().unwrap()));
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut client = piped.spawn().unwrap();
    let _open_input = client.stdin.take();
    let welcome = format!("welcome#ann#{}\0pong", key_of("ann"));
    let [first, second] = [&welcome, "error#replaced#Play on there."].map(|answer| {
        let mut wire = Wire::over(listener.accept().unwrap().0);
        wire.until("hello");
        wire.send("hello#1#mock");
        let name = wire.until("name");
        wire.until("ping");
        wire.send(answer);
        name
    });
    let device = first.strip_prefix("name#ann##").unwrap();
    assert_eq!(second, format!("name#ann#{}#{device}#resume", key_of("ann")));
    let ended = client.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("Play on there."));
}

#[test]
fn watcher_is_told_that_the_game_is_paused_and_why_it_is_casual() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let options = "mode=tactics#public=yes#turn=0";
    let (code, mut players) = Wire::room(server.address, options, ["bob", "cho"]);
    players[0].ask("open");
    let mut eye = Wire::named(server.address, "eye");
    eye.ask(&format!("watch#{code}"));
    drop(players);
    eye.until("paused");
    let arguments = format!("{} --name ann --watch {code}", server.address);
    let said = run(&mut play(home.path(), &arguments), b"rooms\n").1;
    for sentence in
        ["This game is casual, because", "The game is paused", "A turn has no time limit."]
    {
        assert!(said.contains(sentence), "{said}");
    }
}
