//! The platform on Linux, Windows and macOS: threads, files, sockets and the system's dialogs.

mod transfer;

use std::{
    net::SocketAddr,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::{Arc, Mutex, RwLock, mpsc},
    thread::{self, JoinHandle},
    time::Instant,
};

use anyhow::Result;

use crate::{
    engine::Limits,
    platform::Cue,
    platform::{
        Answer, Errand, Habitat, Host, Job, Platform, Question, Reporter, Transfer, Transferred,
    },
    protocol::{Invitation, Socket},
    store::{Autosave, HostedRoom, Resumed, Settings, Storage, settings_file},
    system::net::{Exposure, Hosting, LocalServer, WebSocket, has_page},
    system::sound::Speaker,
};

/// Reading the clipboard waits on whichever program owns it.
pub type ClipboardReader = Arc<Mutex<dyn FnMut() -> Option<String> + Send>>;

pub struct Desktop {
    ctx: egui::Context,
    speaker: Speaker,
    clipboard: ClipboardReader,
    rooms_folder: PathBuf,
    disk: Option<(mpsc::Sender<Errand>, JoinHandle<()>)>,
    /// Held for reading by each transfer while it writes.
    writers: Arc<RwLock<()>>,
    /// Tests put a faulty engine here.
    pub engine: fn(&Question, Limits<'_>, &dyn Fn(Answer)),
}

impl Desktop {
    /// Reads what the first frame needs. From then on only the disk's own thread touches `storage`.
    pub fn open(
        ctx: &egui::Context,
        storage: Box<dyn Storage>,
        speaker: Speaker,
        clipboard: ClipboardReader,
    ) -> (Self, Settings, Resumed) {
        let (mut autosave, mut resumed) = Autosave::open(&*storage);
        let settings = settings_file::load(&*storage, &mut resumed.notices);
        let rooms_folder = storage.locate(&autosave.name("rooms")).into();
        let (errands, queue) = mpsc::channel::<Errand>();
        let thread = thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let mut waiting = std::iter::once(first)
                    .chain(Vec::from_iter(queue.try_iter()))
                    .peekable();
                while let Some(errand) = waiting.next() {
                    if !(errand.is_autosave && waiting.peek().is_some_and(|next| next.is_autosave))
                    {
                        _ = catch_unwind(AssertUnwindSafe(|| {
                            (errand.run)(&*storage, &mut autosave)
                        }));
                    }
                }
            }
        });
        let (ctx, disk, writers) = (ctx.clone(), Some((errands, thread)), Arc::default());
        (
            Self {
                ctx,
                speaker,
                clipboard,
                rooms_folder,
                disk,
                writers,
                engine: Question::answer,
            },
            settings,
            resumed,
        )
    }

    fn spawn<T: Send + 'static>(&self, work: impl FnOnce(Reporter<T>) + Send + 'static) -> Job<T> {
        let ((job, reporter), ctx) = (Job::new(&self.ctx), self.ctx.clone());
        // After a panic, the app must wake to find that the reporter has gone.
        thread::spawn(move || {
            catch_unwind(AssertUnwindSafe(|| work(reporter))).map_err(|_| ctx.request_repaint())
        });
        job
    }
}

impl Platform for Desktop {
    fn habitat(&self) -> Habitat {
        Habitat::Desktop {
            has_page: has_page(),
        }
    }

    fn ask(&self, question: Question) -> Job<Answer> {
        let (engine, started, allowed) = (self.engine, Instant::now(), question.time_allowed());
        self.spawn(move |reporter| {
            let should_stop = || reporter.is_stopped() || started.elapsed() >= allowed;
            engine(&question, Limits::new().until(&should_stop), &|answer| {
                reporter.send(answer)
            });
        })
    }

    fn store(&self, errand: Errand) {
        _ = self.disk.as_ref().map(|(errands, _)| errands.send(errand));
    }

    fn transfer(&self, transfer: Transfer) -> Job<Transferred> {
        let writers = Arc::clone(&self.writers);
        self.spawn(move |reporter| reporter.send(transfer::run(&transfer, &reporter, &writers)))
    }

    fn copy(&self, text: String) {
        self.ctx.copy_text(text);
    }

    fn paste(&self) -> Job<String> {
        let clipboard = Arc::clone(&self.clipboard);
        self.spawn(move |reporter| {
            reporter.send(
                clipboard
                    .lock()
                    .ok()
                    .and_then(|mut read| read())
                    .unwrap_or_default(),
            )
        })
    }

    fn socket(&self, invitation: &Invitation) -> Box<dyn Socket> {
        let ctx = self.ctx.clone();
        Box::new(WebSocket::new(invitation.clone(), move || {
            ctx.request_repaint()
        }))
    }

    fn host(&self, room: HostedRoom) -> Result<Box<dyn Host>> {
        let exposure = if room.is_on_network {
            Exposure::LocalNetwork
        } else {
            Exposure::ThisMachine
        };
        Ok(Box::new(LocalServer::start(
            Hosting::new(exposure)
                .port(room.port)
                .data(&self.rooms_folder),
        )?))
    }

    fn play(&self, cue: Cue) {
        self.speaker.play(cue);
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        _ = self
            .disk
            .take()
            .map(|(_, thread)| thread)
            .map(JoinHandle::join);
        drop(self.writers.write());
    }
}

impl Host for LocalServer {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn notice(&self) -> Option<String> {
        LocalServer::notice(self)
    }

    fn close(self: Box<Self>) {
        LocalServer::close(*self);
    }
}
