//! `minehint grade`

use std::collections::HashSet;
use std::num::NonZero;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use minehint::course::{self, Gradebook, Marked, Submission};
use minehint::run::native::{Sandbox, User, signals};
use minehint::run::submission::Runner;
use minehint::words::name_of;

use crate::args::GradeArgs;
use crate::class_table::table;
use crate::failure::{self, Failure, Status};
use crate::io::{Output, Progress};

pub fn run(args: &GradeArgs) -> Result<Status, Failure> {
    let files = [&args.csv, &args.gradescope, &args.gradebook_out];
    let submissions = match (&args.gradescope, &args.paths[..]) {
        (None, paths) => course::find_submissions(paths, args.feedback.as_deref(), &failure::note)?,
        (Some(_), [path]) => vec![Submission::at(path)?],
        (Some(_), _) => {
            return Err(Failure::cannot_run("--gradescope takes one PATH: the submission"));
        }
    };
    signals::catch()?;
    let runner = args.judging.runner(args.judging.judge().with_marks(), sandbox(args)?);
    // Whatever can be wrong with an output should show before the work, and not after it.
    let gradebook = args
        .gradebook
        .as_deref()
        .map(|path| Gradebook::open(path, args.column.as_deref(), &submissions))
        .transpose()?;
    if let Some(folder) = &args.feedback {
        failure::create_folder(folder)?;
    }
    let work = submissions.iter().flat_map(|one| &one.items).filter_map(|item| item.path());
    let named = args.paths.iter().chain(&args.gradebook).chain(&args.format_path);
    let inputs = named.map(PathBuf::as_path).chain(work);
    check_nothing_is_replaced(inputs, files.into_iter().flat_map(Option::as_deref))?;
    let [csv, gradescope, sheet] =
        files.map(|path| path.as_deref().map(|path| Output::open(Some(path))).transpose());
    let csv = csv?;
    let gradescope = gradescope?;
    let sheet = sheet?;
    let feedback = args
        .feedback
        .as_deref()
        .map(|folder| prepare_feedback(folder, &submissions))
        .transpose()?;

    let class = mark_all(&submissions, &runner);
    signals::check()?;

    if let Some(file) = csv {
        file.write(&course::csv(&class))?;
    }
    if let Some(file) = gradescope {
        file.write(course::gradescope(&class[0]).as_bytes())?;
    }
    for (path, marked) in feedback.iter().flatten().zip(&class) {
        Output::open(Some(path))?.write(course::feedback(marked).as_bytes())?;
    }
    let unmarked = class.iter().filter_map(|marked| marked.report.as_ref().err());
    let status = unmarked.map(|reason| Status::from(reason.blame)).max().unwrap_or(Status::Success);
    failure::print(&if args.json { course::json(&class) } else { table(&class) }, status)?;
    if let Some((file, gradebook)) = sheet.zip(gradebook) {
        file.write(&gradebook.filled(&class, args.overwrite, &failure::note))?;
    }
    Ok(status)
}

/// Fails where nothing can confine a class's programs, unless the user has allowed that.
fn sandbox(args: &GradeArgs) -> Result<Sandbox, Failure> {
    // Gradescope's container holds one student, who must not be able to write the results.
    let is_gradescope = args.gradescope.is_some();
    let sandbox = args.judging.sandbox(if is_gradescope { User::Nobody } else { User::Same })?;
    if !sandbox.is_missing() {
        return Ok(sandbox);
    }
    let message = "this system has no sandbox that minehint can use";
    if is_gradescope {
        failure::warn(message);
        return Ok(sandbox);
    }
    Err(Failure::cannot_run(format!("{message}, so no submission was run")).help(
        "mark on Linux 5.13 or later with Landlock, as in WSL 2 or a container there; or add \
         --no-sandbox, which lets every submission read, change and delete your files",
    ))
}

/// Makes the folders, and sees that the file of each submission can be written.
fn prepare_feedback(folder: &Path, class: &[Submission]) -> Result<Vec<PathBuf>, Failure> {
    let prepare = |name| {
        let path = folder.join(name);
        failure::create_folder(&path.with_file_name(""))?;
        Output::open(Some(&path))?;
        Ok(path)
    };
    course::feedback_names(class).into_iter().map(prepare).collect()
}

fn check_nothing_is_replaced<'a>(
    inputs: impl Iterator<Item = &'a Path>,
    outputs: impl Iterator<Item = &'a Path>,
) -> Result<(), Failure> {
    let mut taken: HashSet<_> = inputs.flat_map(Path::canonicalize).collect();
    // A device or a pipe can take several outputs.
    let is_file = |path: &&Path| *path != Path::new("-") && (path.is_file() || !path.exists());
    for path in outputs.filter(is_file) {
        let real_path = path.canonicalize().or_else(|_| path::absolute(path));
        if real_path.is_ok_and(|real_path| !taken.insert(real_path)) {
            return Err(Failure::cannot_run(format!("{} would be written over", name_of(path)))
                .help("give each output a file of its own, which is no input"));
        }
    }
    Ok(())
}

/// Marks on all cores, and gives the results in order.
fn mark_all<'a>(submissions: &'a [Submission], runner: &Runner) -> Vec<Marked<'a>> {
    let next = AtomicUsize::new(0);
    let mark_next = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let submission = submissions.get(index).filter(|_| signals::check().is_ok())?;
        Some((index, Marked::new(submission, runner)))
    };
    let progress = Progress::submissions(submissions.len() as u64);
    let mut class = Vec::new();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            let sender = sender.clone();
            let work =
                move || std::iter::from_fn(mark_next).for_each(|marked| drop(sender.send(marked)));
            // What no thread takes is marked below.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        drop(sender);
        loop {
            let result = results.recv_timeout(Duration::from_millis(100));
            if matches!(result, Err(mpsc::RecvTimeoutError::Disconnected)) {
                break;
            }
            progress.advance(result.is_ok().into());
            class.extend(result);
        }
    });
    class.extend(std::iter::from_fn(mark_next));
    class.sort_by_key(|(index, _)| *index);
    class.into_iter().map(|(_, marked)| marked).collect()
}
