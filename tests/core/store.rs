//! Nothing is lost.

use std::{fs, path::Path};

use hypertac::{
    record::Record,
    store::{Autosave, HostedRoom, Library, Ticket, write_atomically, write_with},
};

fn game(moves: &str) -> Record {
    moves.parse().unwrap()
}

fn open(home: &Path) -> (Autosave, Option<Record>, Vec<String>) {
    let mut notices = Vec::new();
    let (autosave, resumed) = Autosave::open(home, &Library::new(home), &mut notices);
    (autosave, resumed, notices)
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
    let home = tempfile::tempdir().unwrap();
    for (round, damage) in [(1, "2222 2222"), (2, "[Format \"7\"]")] {
        fs::write(home.path().join("current.htac"), damage).unwrap();
        let (autosave, resumed, notices) = open(home.path());
        autosave.save(&game("1111")).unwrap();
        let aside = format!("current.damaged-{round}.htac");
        assert!(resumed.is_none() && notices[0].contains(&aside) && notices[0].contains("line 1"), "{notices:?}");
        assert_eq!(fs::read_to_string(home.path().join(aside)).unwrap(), damage);
    }
}

#[test]
fn two_copies_at_once_lose_neither_game() {
    let home = tempfile::tempdir().unwrap();
    let (first, ..) = open(home.path());
    let (second, _, notices) = open(home.path());
    assert!(notices[0].contains("already open"));
    first.save(&game("1111")).unwrap();
    second.save(&game("2222")).unwrap();
    let library = Library::new(home.path());
    drop(open(home.path()));
    assert!(library.list().is_empty(), "a running copy's game was taken from it");
    drop((first, second));

    assert_eq!(open(home.path()).1, Some(game("1111")));
    assert_eq!(library.list().iter().map(|id| library.load(id).unwrap()).collect::<Vec<_>>(), [game("2222")]);
}

#[test]
fn the_library_keeps_each_game_once_under_a_name_of_its_own_making() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(home.path());
    let mut sly = game("2222");
    sly.set_tag("X", "../../escape");
    sly.set_tag("Date", "/etc/passwd");
    for record in [&game("1111"), &sly, &sly, &game("[X \"no moves\"]")] {
        library.add(record).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    let games = library.list();
    assert_eq!((games.len(), library.load(&games[0]).unwrap()), (2, sly));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    library.delete(&games[0]).unwrap();
    assert_eq!(library.list(), games[1..]);
}

#[test]
fn the_first_ticket_format_reads_whole_and_is_saved_privately() {
    let ticket = Ticket::load(Path::new("tests/fixtures/ticket-v1.json")).unwrap().unwrap();
    assert_eq!(ticket.token.unwrap().reveal(), "000102030405060708090a0b0c0d0e0f");
    assert_eq!((ticket.hosting, ticket.is_in_room), (Some(HostedRoom { port: 8869, is_on_network: false }), true));
    let earlier = Ticket::new("wss://example.org/old".into(), None).after(Some(ticket.clone()));
    assert_eq!(earlier.token.unwrap().reveal(), "ffeeddccbbaa99887766554433221100");
    assert_eq!(Ticket::new(ticket.invitation.clone(), None).after(Some(earlier)).token, ticket.token);
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("ticket.json");
    ticket.save(&path).unwrap();
    assert_eq!(Ticket::load(&path).unwrap(), Some(ticket));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&fs::metadata(&path).unwrap().permissions()) & 0o077, 0);
}

#[test]
fn a_panic_leaves_a_report() {
    let home = tempfile::tempdir().unwrap();
    hypertac::store::report_crashes_in(home.path().to_owned());
    assert!(std::thread::spawn(|| panic!("on purpose")).join().is_err());
    drop(std::panic::take_hook());
    let report = fs::read_to_string(fs::read_dir(home.path()).unwrap().next().unwrap().unwrap().path()).unwrap();
    assert!(report.contains("on purpose") && report.contains(env!("CARGO_PKG_VERSION")), "{report}");
}
