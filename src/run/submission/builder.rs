//! Builds a project, each way at most once.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, OnceLock};

use super::context::Context;
use super::project::Project;
use crate::judge::End;
use crate::languages::{Job, Step};
use crate::patterns;
use crate::run::native::process::Bounds;
use crate::run::native::{Header, Task, Toolchain, scratch};
use crate::run::{Build, Fill, Problem};

/// How much is shown of a compiler's messages, from the first error on.
const LINES_SHOWN: usize = 100;

patterns! {
    static WARNING = r"^\S.*:\d+: warning: ";
    static ERROR = r"^[^ ].*(?i:error|undefined|multiple def)";
}

pub struct Builder<'a> {
    pub context: Context<'a>,
    pub project: Project,
    pub toolchain: &'a Toolchain,
    pub settings: &'static str,
    /// Whether the compiler takes the flags that fill variables.
    can_fill: bool,
    /// In the order of [`Build::ALL`].
    builds: [OnceLock<Result<Compiled, Problem>>; Build::ALL.len()],
}

/// Starts a build on another thread. Whoever then asks the builder for it gets the result.
pub type BuildAhead<'call, 'a> = &'call dyn Fn(&Arc<Builder<'a>>, Build);

#[derive(Clone)]
pub enum Compiled {
    Built {
        warnings: String,
    },
    Refused {
        errors: String,
    },
    /// It has met a limit, which other settings would meet too.
    Stopped {
        reason: String,
    },
}

impl<'a> Builder<'a> {
    pub fn new(context: Context<'a>, project: Project, settings: usize) -> Result<Self, Problem> {
        let language = project.language;
        Ok(Self {
            context,
            project,
            toolchain: context.runner.toolchains.get(language)?,
            settings: language.settings[settings],
            can_fill: language.fill.is_some(),
            builds: Default::default(),
        })
    }

    /// Makes the program ready to run. A script needs no build, since its syntax is checked only if
    /// it fails.
    pub fn prepare(self: &mut Arc<Self>, tick: &dyn Fn()) -> Result<Compiled, Problem> {
        let language = self.project.language;
        if language.is_interpreted {
            return Ok(Compiled::Built { warnings: String::new() });
        }
        let compiled = self.build(Build::PLAIN, tick)?;
        if let (Compiled::Refused { errors }, Some([flag, _])) = (&compiled, language.fill)
            && self.can_fill
            && errors.contains(flag)
        {
            let (project, builds) = (self.project.clone(), Default::default());
            *self = Arc::new(Self { can_fill: false, project, builds, ..**self });
            return self.prepare(tick);
        }
        Ok(compiled)
    }

    /// The builds beside the plain one that most reports need, one if the program is right and the
    /// other if it is wrong.
    pub fn likely_builds(&self) -> &'static [Build] {
        const BOTH: &[Build] = &[Build::PLAIN.sanitized(), Build::ZEROED];
        if self.project.language.sanitize.is_some() { BOTH } else { &[] }
    }

    /// Whether `build` differs from the plain one in more than its name.
    pub fn can_make(&self, build: Build) -> bool {
        self.can_fill || build.fill == Fill::Pattern
    }

    /// A thread that asks while another is at it waits for the result.
    pub fn build(&self, build: Build, tick: &dyn Fn()) -> Result<Compiled, Problem> {
        let make = || {
            let header = self.header(&self.settings_of(build));
            let compiled =
                self.compile(&self.steps(build), header, &self.project.built(build), tick)?;
            Ok(match (compiled, self.run_step(build)) {
                (Compiled::Built { .. }, Err(reason)) => {
                    Compiled::Refused { errors: reason.into() }
                }
                (compiled, _) => compiled,
            })
        };
        self.slot(build).get_or_init(make).clone()
    }

    /// Builds with a real judge's `standard`, only to see whether that works.
    pub fn check_syntax(&self, standard: &str) -> Result<Compiled, Problem> {
        let built = self.project.folder.join("judge");
        let steps = self.steps_with(&format!("{standard} -fsyntax-only"), &built);
        self.header(standard).iter().for_each(Header::order);
        self.compile(&steps, self.header(standard), &built, &|| {})
    }

    /// Has the headers precompiled that the next report on this program is likely to need.
    pub fn order_headers(&self) {
        for build in [Build::PLAIN, Build::PLAIN.sanitized()] {
            self.header(&self.settings_of(build)).iter().for_each(Header::order);
        }
    }

    pub fn steps(&self, build: Build) -> Vec<Step> {
        let fills = self.project.language.fill.filter(|_| self.can_fill);
        let [pattern, zeros] = fills.unwrap_or_default();
        let fill = match build.fill {
            Fill::Pattern => pattern,
            Fill::Zero => zeros,
            Fill::Uninitialized => "",
        };
        self.steps_with(&format!("{} {fill}", self.settings_of(build)), &self.project.built(build))
    }

    /// The command that runs `build`, or why there is nothing to run.
    pub fn run_step(&self, build: Build) -> Result<Step, &'static str> {
        let Project { language, run_folder, .. } = &self.project;
        let step = self.with_job("", run_folder, &self.project.built(build), language.run)?;
        if Path::new(&step.words[0]).is_absolute() && !Path::new(&step.words[0]).exists() {
            return Err("The compiler has written no program.");
        }
        // The GNU C library fills what malloc returns with the complement of this byte, unless the
        // memory comes from its cache. Both values have one length, as the builds' folders have.
        let byte = match build.fill {
            _ if language.fill.is_none() => return Ok(step),
            Fill::Uninitialized => return Ok(step),
            Fill::Pattern => "001",
            Fill::Zero => "255",
        };
        Ok(step.env("MALLOC_PERTURB_", byte).env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0"))
    }

    fn slot(&self, build: Build) -> &OnceLock<Result<Compiled, Problem>> {
        &self.builds[Build::ALL.iter().position(|&known| known == build).unwrap_or_default()]
    }

    /// All but the fill, which has no bearing on a precompiled header.
    fn settings_of(&self, build: Build) -> String {
        let level = if build.is_optimised { "" } else { "-O0" };
        let checks = self.project.language.sanitize.filter(|_| build.is_sanitized);
        format!("{} {level} {}", self.settings, checks.unwrap_or_default())
    }

    fn header(&self, settings: &str) -> Option<Header<'a>> {
        let Project { language, source_folder, folder, .. } = &self.project;
        let step = self.with_job(settings, source_folder, folder, language.precompile)?;
        let runner = self.context.runner;
        runner.sandbox.can_use_cache().then(|| runner.headers.get(self.toolchain, &step))?
    }

    fn steps_with(&self, settings: &str, built: &Path) -> Vec<Step> {
        self.with_job(settings, &self.project.source_folder, built, self.project.language.build)
    }

    fn with_job<T>(
        &self,
        settings: &str,
        folder: &Path,
        built: &Path,
        ask: fn(&Job<'_>) -> T,
    ) -> T {
        let runner = self.context.runner;
        ask(&Job {
            compiler: self.toolchain.compiler,
            settings,
            sources: &self.project.sources,
            folder,
            built,
            home: &self.context.run_home(),
            memory_limit: runner.options.memory_limit,
            is_clang: self.toolchain.is_clang(),
            can_move_files: runner.sandbox.lets_files_move(),
        })
    }

    /// Uses `header` if it is ready, unless it changes the errors.
    fn compile(
        &self,
        steps: &[Step],
        header: Option<Header<'_>>,
        built: &Path,
        tick: &dyn Fn(),
    ) -> Result<Compiled, Problem> {
        if let Some(header) = header.filter(Header::is_ready) {
            let compiled = self.run_steps(steps, Some(&header.folder), built, tick)?;
            if !matches!(&compiled, Compiled::Refused { errors } if header.shows_in(errors)) {
                return Ok(compiled);
            }
        }
        self.run_steps(steps, None, built, tick)
    }

    /// A compiler is confined too, since `#include` reads any file.
    fn run_steps(
        &self,
        steps: &[Step],
        header: Option<&Path>,
        built: &Path,
        tick: &dyn Fn(),
    ) -> Result<Compiled, Problem> {
        let project = &self.project;
        fs::create_dir_all(built).map_err(scratch::unusable)?;
        let mut warnings = String::new();
        for step in steps {
            let step = &match header {
                // The compiler searches this after the student's own folders.
                Some(folder) => step.clone().env("CPATH", folder),
                None => step.clone(),
            };
            let task = Task {
                step,
                toolchain: self.toolchain,
                scratch: self.context.scratch,
                folder: &project.folder,
                working_folder: &project
                    .source_folder
                    .join(&project.sources[0].name)
                    .with_file_name(""),
                home: &built.join(".home"),
                inputs: header.as_slice(),
                stdin: Stdio::null(),
                is_build: true,
            };
            let mut outcome = self.context.runner.sandbox.run(task, Bounds::BUILD, tick)?;
            outcome.output.truncate(Bounds::BUILD.errors);
            let messages = project.as_given(&[outcome.output, outcome.errors].concat());
            let excess = match outcome.end {
                End::Exit(0) => {
                    warnings += &messages;
                    continue;
                }
                End::TimeLimit => format!("took more than {:?}", Bounds::BUILD.time),
                End::MemoryLimit => "took too much memory".into(),
                End::FileLimit => "wrote too much".into(),
                End::Signal(signal) => {
                    let message =
                        format!("{} was ended by signal {signal}", self.toolchain.compiler);
                    let help = "see that the machine has memory to spare, and try again";
                    return Err(Problem::cannot_run(message).help(help));
                }
                _ => return Ok(Compiled::Refused { errors: without_warnings(&messages) }),
            };
            return Ok(Compiled::Stopped {
                reason: format!("Building {excess}, and was stopped."),
            });
        }
        Ok(Compiled::Built { warnings })
    }
}

/// The errors, each with the lines that belong to it.
fn without_warnings(messages: &str) -> String {
    let mut is_in_warning = false;
    let is_kept = |line: &&str| {
        is_in_warning = WARNING.is_match(line) || (is_in_warning && !ERROR.is_match(line));
        !is_in_warning
    };
    messages.split_inclusive('\n').filter(is_kept).take(LINES_SHOWN).collect()
}
