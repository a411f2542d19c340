//! Running a job over many files.

use super::select::Job;
use crate::base::Result;
use crate::base::parallel::in_order_on_own_threads;

/// Runs `work` on each job and hands the results to `sink` in order, with few waiting.
///
/// Small files run side by side, one a thread. A large one spreads over rayon's pool, which
/// `work` may use freely. `work` gets one `State` per thread.
pub(crate) fn for_each<'j, State: Default, Output: Send>(
    jobs: &'j [Job],
    work: impl Fn(&mut State, &'j Job) -> Result<Output> + Sync,
    sink: impl FnMut(Output) -> Result<()> + Send,
) -> Result<()> {
    in_order_on_own_threads(jobs.iter(), 16, work, sink)
}
