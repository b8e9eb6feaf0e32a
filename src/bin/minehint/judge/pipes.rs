//! Serves each of a program's pipes from a thread, so that ignoring one cannot block the judge.

use std::io::{self, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

pub enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

type Job = Box<dyn FnOnce() + Send>;

/// The threads serve one run after another, since starting them anew shows in a short run.
pub struct Pipes {
    threads: [Sender<Job>; 3],
}

impl Pipes {
    pub fn new() -> io::Result<Self> {
        let start = || {
            let (sender, jobs) = mpsc::channel::<Job>();
            thread::Builder::new().spawn(|| jobs.into_iter().for_each(|job| job())).map(|_| sender)
        };
        Ok(Self { threads: [start()?, start()?, start()?] })
    }

    /// Feeds `input` to the child and passes on what it prints. The channel closes with the pipes.
    pub fn connect(&self, child: &mut Child, input: Vec<u8>) -> Receiver<Chunk> {
        let (sender, chunks) = mpsc::sync_channel(16);
        let (stdin, feeding) = (child.stdin.take(), sender.clone());
        let feed = move || {
            // A program is free not to read its input.
            let _ = stdin.map(|mut stdin| stdin.write_all(&input));
            drop(feeding);
        };
        let jobs = [
            Box::new(feed),
            forward(child.stdout.take(), Chunk::Output, sender.clone()),
            forward(child.stderr.take(), Chunk::Errors, sender),
        ];
        self.threads.iter().zip(jobs).for_each(|(thread, job)| drop(thread.send(job)));
        chunks
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> Job {
    Box::new(move || {
        let Some(mut pipe) = pipe else { return };
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && sender.send(chunk(buffer[..count].to_vec())).is_ok()
        {}
    })
}
