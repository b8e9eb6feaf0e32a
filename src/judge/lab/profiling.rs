//! Measures how the program prints, on a few simple inputs.

use std::rc::Rc;

use super::{Lab, probes};
use crate::judge::compare::Trial;
use crate::judge::profile::Profile;

impl Lab<'_> {
    /// Fits the profile, once. If no probe can be run, it is fitted to `failure`.
    pub fn measure_profile(&mut self, failure: &Rc<Trial>, can_run_probes: bool) {
        if self.is_profiled {
            return;
        }
        let usual = [vec![probes::first(self.dialect)], probes::plain(self.dialect)];
        let mut inputs =
            usual.into_iter().chain(probes::gentle(self.dialect)).filter(|_| can_run_probes);
        let mut runs: Vec<_> =
            inputs.by_ref().take(2).filter_map(|fields| self.run(&fields)).collect();
        if runs.is_empty() {
            runs.push(Rc::clone(failure));
        }
        loop {
            let outputs: Vec<_> = runs.iter().map(|run| run.output()).collect();
            self.profile = Profile::fit(self.dialect, &outputs);
            let is_telling = |&output: &_| {
                let blocks = self.profile.read(self.dialect, output).blocks;
                blocks.iter().any(|block| block.tally.mines > 0)
            };
            let is_known = outputs.iter().any(is_telling);
            let Some(fields) = inputs.next().filter(|_| !is_known) else { break };
            runs.extend(self.run(&fields));
        }
        for trial in self.remembered.iter_mut().filter(|trial| !trial.passes()) {
            *trial = Rc::new(Trial::clone(trial).read_through(&self.profile));
        }
        self.probes = runs.iter().filter_map(|run| self.recall(&run.fields)).collect();
        // Titles and stray text are known best from probes whose rows can be read.
        let is_answer = |probe: &Rc<Trial>| probe.reading.is_answer(probe.ends_well());
        let has_answer = self.probes.iter().any(is_answer);
        self.probes
            .retain(|probe| is_answer(probe) || !(has_answer || probe.grid_so_far(0).is_some()));
        self.is_profiled = true;
    }
}
