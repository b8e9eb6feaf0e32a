//! Writes on a second thread, because writing a file costs more than reading and counting it.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

/// The size and number of the buffers that go round between the threads.
const CHUNK: usize = 256 * 1024;
const CHUNKS: usize = 8;

type Stream = Box<dyn Write + Send>;

/// Bytes go out in order and without delay, but only [`Self::finish`] waits for them.
pub struct Background {
    /// The output, until the thread takes it.
    direct: Option<Stream>,
    /// How much more is written directly. Small output never starts the thread.
    direct_left: usize,
    worker: Option<Worker>,
}

struct Worker {
    full: Sender<Vec<u8>>,
    empty: Receiver<Vec<u8>>,
    thread: JoinHandle<io::Result<()>>,
}

impl Background {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self { direct: Some(Box::new(output)), direct_left: CHUNK, worker: None }
    }

    /// Waits until all is written, and reports a failure that no earlier call has.
    pub fn finish(&mut self) -> io::Result<()> {
        let Some(Worker { full, thread, .. }) = self.worker.take() else { return Ok(()) };
        drop(full);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Worker {
    /// The output is handed over only once the thread runs, and comes back if it cannot.
    fn start(output: Stream) -> Result<Self, Stream> {
        // On one core the thread would only add a copy.
        if thread::available_parallelism().is_ok_and(|cores| cores.get() == 1) {
            return Err(output);
        }
        let (hand_over, handed) = mpsc::channel::<Stream>();
        let (full, to_write) = mpsc::channel::<Vec<u8>>();
        let (written, empty) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            let Ok(mut output) = handed.recv() else { return Ok(()) };
            (0..CHUNKS).for_each(|_| drop(written.send(Vec::new())));
            for chunk in to_write {
                output.write_all(&chunk)?;
                drop(written.send(chunk));
            }
            output.flush()
        });
        let Ok(thread) = thread else { return Err(output) };
        hand_over.send(output).map_err(|unsent| unsent.0)?;
        Ok(Self { full, empty, thread })
    }

    /// Gives `None` if the thread has stopped at an error.
    fn send(&self, bytes: &[u8]) -> Option<()> {
        let mut chunk = self.empty.recv().ok()?;
        bytes.clone_into(&mut chunk);
        self.full.send(chunk).ok()
    }
}

impl Write for Background {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(output) = self.direct.take_if(|_| bytes.len() > self.direct_left) {
            match Worker::start(output) {
                Ok(worker) => self.worker = Some(worker),
                Err(output) => (self.direct, self.direct_left) = (Some(output), usize::MAX),
            }
        }
        if let Some(output) = &mut self.direct {
            let count = output.write(bytes)?;
            self.direct_left = self.direct_left.saturating_sub(count);
            return Ok(count);
        }
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        match self.worker.as_ref().and_then(|worker| worker.send(chunk)) {
            Some(()) => Ok(chunk.len()),
            None => self.finish().map(|()| 0),
        }
    }

    /// It does not wait for the thread, which writes each chunk at once.
    fn flush(&mut self) -> io::Result<()> {
        self.direct.as_mut().map_or(Ok(()), Write::flush)
    }
}
