//! Running a job over many files: in parallel, in order, and with few results in memory.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::parallel::in_order_on_own_threads;
use crate::base::{Error, ErrorKind, Result};

/// A file of this size gives every core some of its chunks.
pub(crate) const LARGE: u64 = 128 << 20;

/// How many results all files together may hold while they wait for their turn.
const MOST_HELD: usize = 100_000;

/// A file may hold this many whatever the others do.
const FEW: usize = 500;

/// Hands over an item, and says how many results are in it.
pub(crate) type Emit<'a, Item> = &'a mut (dyn FnMut(Item, usize) -> Result<()> + Send);

/// What reaches the sink, in the order of the tasks.
pub(crate) enum Event<'t, Task, Item, Outcome> {
    Item(Item),
    /// Follows the items of a task. The error is the task's own, never the sink's.
    Done(&'t Task, Result<Outcome>),
}

/// Runs `work` on each task. Only an error of `sink` ends the run, or being cancelled.
///
/// Most tasks run side by side, and their items wait. One that is `large`, or alone, runs when
/// its turn comes, with all threads, and streams its items. So does one that turns out to have too
/// many, which `work` is then given a second time. `work` gets one `State` per thread, and may use
/// rayon. What it returns waits too, and so should hold no open file.
pub(crate) fn run<'t, Task: Sync, State: Default, Item: Send, Outcome: Send>(
    tasks: &'t [Task],
    large: impl Fn(&Task) -> bool + Sync,
    work: impl Fn(&mut State, &'t Task, Emit<'_, Item>) -> Result<Outcome> + Sync,
    mut sink: impl FnMut(Event<'t, Task, Item, Outcome>) -> Result<()> + Send,
) -> Result<()> {
    let (held, stopped) = (AtomicUsize::new(0), || Error::new(ErrorKind::Cancelled, "cancelled"));
    let ahead = |state: &mut State, task: &'t Task| {
        if tasks.len() == 1 || large(task) {
            return Ok((task, 0, None));
        }
        let (mut items, mut count, mut is_too_many) = (Vec::new(), 0, false);
        let outcome = work(state, task, &mut |item, results| {
            items.push(item);
            count += results;
            is_too_many |= held.fetch_add(results, Relaxed) > MOST_HELD && count > FEW;
            if is_too_many { Err(stopped()) } else { Ok(()) }
        });
        Ok((task, count, (!is_too_many).then_some((items, outcome))))
    };
    in_order_on_own_threads(tasks.iter(), 16, ahead, |(task, count, done)| {
        let outcome = match done {
            Some((items, outcome)) => {
                items.into_iter().try_for_each(|item| sink(Event::Item(item)))?;
                outcome
            }
            None => {
                let mut closed = Ok(());
                let outcome = work(&mut State::default(), task, &mut |item, _| {
                    sink(Event::Item(item)).map_err(|error| {
                        closed = Err(error);
                        stopped()
                    })
                });
                closed?;
                outcome
            }
        };
        held.fetch_sub(count, Relaxed);
        match outcome {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            outcome => sink(Event::Done(task, outcome)),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_with_too_many_results_to_hold_gives_each_once_and_in_order() {
        let (tasks, mut seen) = ([3, 3 * MOST_HELD, 0, 2], Vec::new());
        let work = |(): &mut (), &count: &usize, emit: Emit<'_, usize>| {
            (0..count).try_for_each(|at| emit(at, 1))
        };
        let sink = |event| {
            seen.push(match event {
                Event::Item(at) => at,
                Event::Done(&count, outcome) => outcome.map(|()| count)?,
            });
            Ok(())
        };
        run(&tasks, |_| false, work, sink).unwrap();
        assert!(seen.into_iter().eq(tasks.into_iter().flat_map(|count| 0..=count)));
    }

    #[test]
    fn the_sinks_error_ends_the_run_and_is_not_the_tasks() {
        let work = |(): &mut (), _: &(), emit: Emit<'_, ()>| emit((), 1);
        let sink = |event| match event {
            Event::Item(()) => Err(Error::new(ErrorKind::Limit, "")),
            Event::Done(..) => Ok(()),
        };
        assert_eq!(run(&[(), ()], |_| true, work, sink).unwrap_err().kind(), ErrorKind::Limit);
    }
}
