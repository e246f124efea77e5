//! Nothing is lost.

use std::{fs, path::Path};

use hypertac::{
    protocol::Token,
    record::Record,
    store::{Autosave, HostedRoom, Resumed, Ticket, library},
    system::disk::{Folders, write_atomically, write_with},
};

fn game(moves: &str) -> Record {
    moves.parse().unwrap()
}

fn new_home() -> (tempfile::TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    (home, folders)
}

fn games(folders: &Folders) -> Vec<Record> {
    library::list(folders)
        .iter()
        .map(|id| library::load(folders, id).unwrap())
        .collect()
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file_and_no_litter() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("game.htac");
    write_atomically(&path, b"old").unwrap();
    let failed = write_with(&path, |out| {
        out.write_all(&[b'n'; 100_000])?;
        assert_eq!(fs::read(&path)?, b"old");
        anyhow::bail!("the disk is full")
    });
    assert!(format!("{:#}", failed.unwrap_err()).contains("game.htac: the disk is full"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn an_unreadable_autosave_is_set_aside_and_reported() {
    let (home, folders) = new_home();
    for (round, damage) in [(1, "2222 2222"), (2, "[Format \"7\"]")] {
        fs::write(home.path().join("current.htac"), damage).unwrap();
        let (
            mut autosave,
            Resumed {
                game: resumed,
                notices,
                ..
            },
        ) = Autosave::open(&folders);
        autosave.save(&folders, &game("1111")).unwrap();
        let aside = format!("current.damaged-{round}.htac");
        assert!(
            resumed.is_none() && notices[0].contains(&aside) && notices[0].contains("line 1"),
            "{notices:?}"
        );
        assert_eq!(fs::read_to_string(home.path().join(aside)).unwrap(), damage);
    }
}

#[test]
fn two_copies_at_once_lose_neither_game() {
    let (_home, folders) = new_home();
    let (mut first, _) = Autosave::open(&folders);
    let (mut second, resumed) = Autosave::open(&folders);
    assert!(resumed.notices[0].contains("already open"));
    first.save(&folders, &game("1111")).unwrap();
    second
        .save(&folders, &game("[FullGame \"2222 3333 1111\"] 2222"))
        .unwrap();
    drop(Autosave::open(&folders));
    assert_eq!(
        games(&folders),
        [],
        "a running copy's game was taken from it"
    );
    drop((first, second));

    assert_eq!(Autosave::open(&folders).1.game, Some(game("1111")));
    assert_eq!(games(&folders), [game("2222 3333 1111")]);
}

#[test]
fn a_second_copys_seat_is_found_after_the_first_has_closed() {
    let (_home, folders) = new_home();
    let [first, second] = [(); 2].map(|()| Autosave::open(&folders).0);
    let mut ticket = Ticket::new("ws://localhost:1/room".into(), None);
    ticket.token = Some(Token::from_random(7));
    let name = second.name("room.json");
    ticket.save(&folders, &name).unwrap();
    drop((first, second));
    assert_eq!(Autosave::open(&folders).1.ticket.as_ref(), Some(&ticket));

    Ticket::new("ws://localhost:1/other".into(), None)
        .save(&folders, "current.room.json")
        .unwrap();
    let (autosave, resumed) = Autosave::open(&folders);
    let returning = Ticket::new(ticket.invitation.clone(), None).after(resumed.ticket);
    assert_eq!(
        (autosave.name("htac").as_str(), returning.token),
        ("current.htac", ticket.token)
    );
}

#[test]
fn the_library_keeps_each_game_once_under_a_name_of_its_own_making() {
    let (home, folders) = new_home();
    let mut sly = game("2222 1112 1113");
    sly.set_tag("X", "../../escape");
    sly.set_tag("Date", "/etc/passwd");
    for record in [
        &game("1111 1112 1113"),
        &sly,
        &game("1111 1112 1113"),
        &game("[X \"no moves\"]"),
    ] {
        library::add(&folders, record).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert_eq!(games(&folders), [sly, game("1111 1112 1113")]);
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    library::delete(&folders, &library::list(&folders)[0]).unwrap();
    assert_eq!(games(&folders), [game("1111 1112 1113")]);
}

#[test]
fn a_library_name_is_the_same_in_every_release() {
    let (home, folders) = new_home();
    fs::create_dir(home.path().join("games")).unwrap();
    fs::write(
        home.path()
            .join("games/20200101-000000000-0123456789abcdef.htac"),
        game("2222 1112 1113").to_string(),
    )
    .unwrap();
    for moves in ["2222 1112 1113", "1111 1112 1113"] {
        library::add(&folders, &game(moves)).unwrap();
    }
    let names = library::list(&folders);
    assert!(
        names.len() == 2 && format!("{:?}", names[0]).contains("-00b34297a0d691bf.htac"),
        "{names:?}"
    );
}

#[test]
fn the_first_ticket_format_reads_whole_and_is_saved_privately() {
    let ticket = Ticket::load(
        &Folders::under(Path::new("tests/fixtures")),
        "ticket-v1.json",
    )
    .unwrap()
    .unwrap();
    assert_eq!(
        ticket.token.unwrap().reveal(),
        "000102030405060708090a0b0c0d0e0f"
    );
    assert_eq!(
        (ticket.hosting, ticket.is_in_room),
        (
            Some(HostedRoom {
                port: 8869,
                is_on_network: false
            }),
            true
        )
    );
    let earlier = Ticket::new("wss://example.org/old".into(), None).after(Some(ticket.clone()));
    assert_eq!(
        earlier.token.unwrap().reveal(),
        "ffeeddccbbaa99887766554433221100"
    );
    assert_eq!(
        Ticket::new(ticket.invitation.clone(), None)
            .after(Some(earlier))
            .token,
        ticket.token
    );
    let (home, folders) = new_home();
    ticket.save(&folders, "ticket.json").unwrap();
    assert_eq!(Ticket::load(&folders, "ticket.json").unwrap(), Some(ticket));
    let permissions = fs::metadata(home.path().join("ticket.json"))
        .unwrap()
        .permissions();
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&permissions) & 0o077,
        0
    );
}

#[test]
fn a_panic_leaves_a_report() {
    let home = tempfile::tempdir().unwrap();
    hypertac::system::disk::report_crashes_in(home.path().to_owned());
    assert!(std::thread::spawn(|| panic!("on purpose")).join().is_err());
    drop(std::panic::take_hook());
    let report = fs::read_to_string(
        fs::read_dir(home.path())
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path(),
    )
    .unwrap();
    assert!(
        report.contains("on purpose") && report.contains(env!("CARGO_PKG_VERSION")),
        "{report}"
    );
}
