//! Writes on a second thread, because writing a file costs more than reading and counting it.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

/// The size and number of the buffers that go round between the threads.
const CHUNK: usize = 256 * 1024;
const CHUNKS: usize = 8;

/// Bytes go out in order and without delay, but only [`Self::finish`] waits for them.
pub struct Background {
    /// The output, until the thread takes it.
    direct: Option<Box<dyn Write + Send>>,
    /// How much has been written directly. Small output never starts the thread.
    written: usize,
    worker: Option<Worker>,
}

struct Worker {
    full: Sender<Vec<u8>>,
    empty: Receiver<Vec<u8>>,
    thread: JoinHandle<io::Result<()>>,
}

impl Background {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self { direct: Some(Box::new(output)), written: 0, worker: None }
    }

    /// Waits until all is written, and reports a failure that no earlier call has.
    pub fn finish(&mut self) -> io::Result<()> {
        let Some(Worker { full, thread, .. }) = self.worker.take() else { return Ok(()) };
        drop(full);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Worker {
    fn start(mut output: Box<dyn Write + Send>) -> io::Result<Self> {
        let (full, to_write) = mpsc::channel::<Vec<u8>>();
        let (written, empty) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            (0..CHUNKS).for_each(|_| drop(written.send(Vec::new())));
            for chunk in to_write {
                output.write_all(&chunk)?;
                drop(written.send(chunk));
            }
            output.flush()
        })?;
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
        if let Some(output) = self.direct.take_if(|_| self.written + bytes.len() > CHUNK) {
            self.worker = Some(Worker::start(output)?);
        }
        if let Some(output) = &mut self.direct {
            return output.write(bytes).inspect(|count| self.written += count);
        }
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        match self.worker.as_ref().and_then(|worker| worker.send(chunk)) {
            Some(()) => Ok(chunk.len()),
            None => self.finish().map(|()| 0),
        }
    }

    /// Nothing lingers here, and waiting for the thread would undo its purpose.
    fn flush(&mut self) -> io::Result<()> {
        self.direct.as_mut().map_or(Ok(()), Write::flush)
    }
}
