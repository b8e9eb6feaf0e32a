//! `minehint grade`

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use minehint::course::{self, Cache, Gradebook, Marked, MarksFile, Submission};
use minehint::run::native::{Sandbox, User, signals};
use minehint::run::submission::Runner;

use crate::args::GradeArgs;
use crate::class_table::table;
use crate::failure::{self, Failure, Status};
use crate::io::{Output, Progress, overlap};

pub fn run(args: &GradeArgs) -> Result<Status, Failure> {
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
    let names = course::feedback_names(&submissions);
    let in_folder =
        |folder: &PathBuf| names.iter().map(|name| folder.join(name)).collect::<Vec<_>>();
    let feedback = args.feedback.as_ref().map(in_folder).unwrap_or_default();
    check_outputs(args, &submissions, &feedback, gradebook.as_ref())?;
    read_marks(args)?;
    for path in &feedback {
        failure::create_folder(&path.with_file_name(""))?;
        Output::open(Some(path))?;
    }
    let files = [&args.csv, &args.gradescope, &args.gradebook_out];
    let [csv, gradescope, sheet] =
        files.map(|path| path.as_deref().map(|path| Output::open(Some(path))).transpose());
    let csv = csv?;
    let gradescope = gradescope?;
    let sheet = sheet?;

    // Gradescope's container is used once.
    let cache = if args.gradescope.is_some() { Cache::default() } else { Cache::open() };
    let mut class = mark_all(&submissions, &runner, &cache);
    signals::check()?;
    course::notice_same_code(&mut class);
    // It is read again, since the teacher may have saved it in the meantime.
    let (marks, unattached) = read_marks(args)?.merge(&mut class, &failure::note);

    if let Some(file) = csv {
        file.write(&marks)?;
    }
    if let Some(file) = gradescope {
        file.write(course::gradescope(&class[0]).as_bytes())?;
    }
    for (path, marked) in feedback.iter().zip(&class) {
        Output::open(Some(path))?.write(course::feedback(marked, gradebook.as_ref()).as_bytes())?;
    }
    let unmarked = class.iter().filter(|marked| marked.own_mark.is_none());
    let unmarked = unmarked.filter_map(|marked| marked.result.as_ref().err());
    let status = unmarked.map(|reason| Status::from(reason.blame)).max().unwrap_or(Status::Success);
    failure::print(&if args.json { course::json(&class) } else { table(&class) }, status)?;
    if let Some((file, gradebook)) = sheet.zip(gradebook) {
        file.write(&gradebook.filled(&class, &unattached, args.overwrite, &failure::note))?;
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

fn check_outputs(
    args: &GradeArgs,
    class: &[Submission],
    feedback: &[PathBuf],
    gradebook: Option<&Gradebook>,
) -> Result<(), Failure> {
    let work = class.iter().flat_map(|one| &one.items).filter_map(|item| item.path());
    // The folder of a whole class may take outputs, beside the submissions in it.
    let named = args.paths.iter().filter(|path| !path.is_dir());
    let inputs = named.chain(&args.gradebook).chain(&args.format_path).map(PathBuf::as_path);
    let files = [&args.csv, &args.gradescope, &args.gradebook_out].into_iter().flatten();
    overlap::check(inputs.chain(work), files.chain(feedback).map(PathBuf::as_path))?;
    args.csv.iter().try_for_each(|path| overlap::check_is_own(path, course::is_marks_file))?;
    if let Some((path, gradebook)) = args.gradebook_out.as_ref().zip(gradebook) {
        overlap::check_is_own(path, |text| gradebook.starts_like(text))?;
    }
    // An autograder's script may have put results of its own there, in case minehint fails.
    let is_results = |text: &[u8]| serde_json::from_slice::<serde_json::Value>(text).is_ok();
    args.gradescope.iter().try_for_each(|path| overlap::check_is_own(path, is_results))?;
    feedback.iter().try_for_each(|path| overlap::check_is_own(path, course::is_feedback))
}

fn read_marks(args: &GradeArgs) -> Result<MarksFile, Failure> {
    let path = args.csv.as_deref().filter(|path| overlap::is_file(path) && path.exists());
    Ok(MarksFile::read(path)?)
}

/// Marks on all cores, and gives the results in order.
fn mark_all<'a>(submissions: &'a [Submission], runner: &Runner, cache: &Cache) -> Vec<Marked<'a>> {
    let next = AtomicUsize::new(0);
    let mark_next = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let submission = submissions.get(index).filter(|_| signals::check().is_ok())?;
        Some((index, Marked::new(submission, runner, cache)))
    };
    let progress = Progress::submissions(submissions.len() as u64);
    let mut class = Vec::new();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            let sender = sender.clone();
            let work =
                move || std::iter::from_fn(mark_next).for_each(|marked| drop(sender.send(marked)));
            // If no thread can be started, this one marks them all below.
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
