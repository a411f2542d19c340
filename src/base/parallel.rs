//! The ways in which work is spread over threads, beyond rayon's iterators.

use std::cell::Cell;
use std::collections::VecDeque;
use std::hash::Hash;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;

use super::error::{Error, Result};
use super::sys;

/// Locks a mutex. A panic elsewhere is on its way to the caller already, so poison is ignored.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Who does a job.
#[derive(Clone, Copy)]
pub(crate) enum Threads {
    All,
    /// Without rayon, for callers that other threads may be waiting on.
    Own,
}

impl Threads {
    pub(crate) fn for_each(self, tasks: usize, work: impl Fn(usize) + Sync) {
        match self {
            Self::All => (0..tasks).into_par_iter().for_each(&work),
            Self::Own => (0..tasks).for_each(work),
        }
    }

    /// A [large vector](sys::large_vec), filled with `value`.
    pub(crate) fn filled<T: Send>(self, len: usize, value: impl Fn() -> T + Sync) -> Vec<T> {
        let mut vec = sys::large_vec(len);
        match self {
            Self::All => {
                vec.par_extend((0..len).into_par_iter().with_min_len(1 << 16).map(|_| value()))
            }
            Self::Own => vec.resize_with(len, value),
        }
        vec
    }
}

/// Runs `work` on every task in parallel, and hands the results to `sink` in task order.
///
/// At most `ahead` results per thread wait for their turn, so a slow sink bounds memory. The
/// error returned is that of the earliest task. `work` gets one `State` per thread.
///
/// Threads wait here for each other, so none of the closures may itself use rayon.
pub(crate) fn in_order<Task: Send, State: Default, Output: Send>(
    tasks: impl Iterator<Item = Task> + Send,
    ahead: usize,
    work: impl Fn(&mut State, Task) -> Result<Output> + Sync,
    sink: impl FnMut(Output) -> Result<()> + Send,
) -> Result<()> {
    run_in_order(tasks, ahead, rayon::current_num_threads(), work, sink, |threads, worker| {
        rayon::scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| worker()));
            worker();
        });
    })
}

thread_local! {
    /// How many threads the task that runs here may keep busy, if others run beside it.
    static ALLOWANCE: Cell<Option<usize>> = const { Cell::new(None) };
}

/// [`in_order`] on threads outside rayon's pool, so that the closures may use rayon, and may
/// wait for a [`FillLock`]. Tasks that call this again divide the threads between them.
pub(crate) fn in_order_on_own_threads<Task: Send, State: Default, Output: Send>(
    tasks: impl Iterator<Item = Task> + Send,
    ahead: usize,
    work: impl Fn(&mut State, Task) -> Result<Output> + Sync,
    sink: impl FnMut(Output) -> Result<()> + Send,
) -> Result<()> {
    let allowed = ALLOWANCE.get().unwrap_or_else(rayon::current_num_threads);
    let threads = tasks.size_hint().1.map_or(allowed, |tasks| tasks.clamp(1, allowed));
    let work = |state: &mut State, task| {
        let outer = ALLOWANCE.replace(Some(allowed / threads));
        let output = work(state, task);
        ALLOWANCE.set(outer);
        output
    };
    run_in_order(tasks, ahead, threads, work, sink, |threads, worker| {
        // Within a pool, the caller would hold up a thread that the others' work may need.
        let helpers = if rayon::current_thread_index().is_some() { 0 } else { threads - 1 };
        std::thread::scope(|scope| {
            // If the system has no thread to spare, the others do its share.
            (0..helpers).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, worker));
            worker();
        });
    })
}

fn run_in_order<Task: Send, State: Default, Output: Send>(
    tasks: impl Iterator<Item = Task> + Send,
    ahead: usize,
    threads: usize,
    work: impl Fn(&mut State, Task) -> Result<Output> + Sync,
    mut sink: impl FnMut(Output) -> Result<()> + Send,
    run_on_threads: impl FnOnce(usize, &(dyn Fn() + Sync)),
) -> Result<()> {
    let mut tasks = tasks.peekable();
    let Some(first) = tasks.next() else { return Ok(()) };
    // Most files are one task, and should not wake the pool.
    if tasks.peek().is_none() {
        return sink(work(&mut State::default(), first)?);
    }
    let window = ahead.saturating_mul(threads);
    let tasks = Mutex::new(std::iter::once(first).chain(tasks).enumerate());
    let line =
        OrderedQueue { queue: Mutex::default(), moved: Condvar::new(), sink: Mutex::new(sink) };
    let worker = || {
        let _stop = StopOnPanic(&line.queue, &line.moved);
        let mut state = State::default();
        while line.admit(window) {
            let Some((number, task)) = lock(&tasks).next() else { return line.withdraw() };
            line.deliver(number, work(&mut state, task));
        }
    };
    run_on_threads(threads, &worker);
    lock(&line.queue).error.take().map_or(Ok(()), Err)
}

struct OrderedQueue<Output, Sink> {
    queue: Mutex<QueueState<Output>>,
    moved: Condvar,
    sink: Mutex<Sink>,
}

struct QueueState<Output> {
    /// Results from task number `next` on; `None` while one is in the works.
    waiting: VecDeque<Option<Result<Output>>>,
    next: usize,
    /// Tasks admitted and not yet through the sink.
    open: usize,
    draining: bool,
    stopped: bool,
    error: Option<Error>,
}

impl<Output> Default for QueueState<Output> {
    fn default() -> Self {
        let waiting = VecDeque::new();
        Self { waiting, next: 0, open: 0, draining: false, stopped: false, error: None }
    }
}

impl<Output, Sink: FnMut(Output) -> Result<()>> OrderedQueue<Output, Sink> {
    /// Waits for room for one more task. Returns false if the job has failed.
    fn admit(&self, window: usize) -> bool {
        let full = |queue: &mut QueueState<Output>| !queue.stopped && queue.open >= window;
        let queue = self.moved.wait_while(lock(&self.queue), full);
        let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
        queue.open += 1;
        !queue.stopped
    }

    fn withdraw(&self) {
        lock(&self.queue).open -= 1;
        self.moved.notify_all();
    }

    /// Queues a result, then feeds the sink unless another thread is doing so.
    fn deliver(&self, number: usize, result: Result<Output>) {
        let mut queue = lock(&self.queue);
        let place = number - queue.next;
        if queue.waiting.len() <= place {
            queue.waiting.resize_with(place + 1, || None);
        }
        queue.waiting[place] = Some(result);
        if std::mem::replace(&mut queue.draining, true) {
            return;
        }
        while !queue.stopped
            && let Some(result) = queue.waiting.front_mut().and_then(Option::take)
        {
            queue.waiting.pop_front();
            queue.next += 1;
            drop(queue);
            let outcome = result.and_then(&mut *lock(&self.sink));
            queue = lock(&self.queue);
            queue.open -= 1;
            if let Err(error) = outcome {
                (queue.stopped, queue.error) = (true, Some(error));
            }
            self.moved.notify_all();
        }
        queue.draining = false;
    }
}

/// Releases the other threads, so that a panic reaches the caller instead of hanging it.
struct StopOnPanic<'a, Output>(&'a Mutex<QueueState<Output>>, &'a Condvar);

impl<Output> Drop for StopOnPanic<'_, Output> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.0).stopped = true;
            self.1.notify_all();
        }
    }
}

/// Lets one thread at a time fill a shared cache with parallel work, so that it is done once.
#[derive(Debug, Default)]
pub(crate) struct FillLock(Mutex<()>);

impl FillLock {
    /// Waits for the turn, except on a rayon thread: that one may have stolen its task from the
    /// middle of its own turn, so it goes ahead and at worst repeats some work.
    pub(crate) fn take(&self) -> Option<MutexGuard<'_, ()>> {
        match rayon::current_thread_index() {
            Some(_) => self.0.try_lock().ok(),
            None => Some(lock(&self.0)),
        }
    }
}

/// A value that is made on first use, by work that may itself be parallel.
#[derive(Default)]
pub(crate) struct Lazy<T> {
    value: OnceLock<T>,
    fill_lock: FillLock,
}

impl<T> Lazy<T> {
    /// The value, if it has been made.
    pub(crate) fn peek(&self) -> Option<&T> {
        self.value.get()
    }

    pub(crate) fn get(&self, make: impl FnOnce() -> T) -> &T {
        let _fill_lock = self.value.get().is_none().then(|| self.fill_lock.take());
        self.value.get().unwrap_or_else(|| {
            let made = make();
            self.value.get_or_init(|| made)
        })
    }
}

/// Values that are each made on first use, without rayon.
pub(crate) struct LazyMap<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for LazyMap<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V> LazyMap<K, V> {
    pub(crate) fn with<T>(
        &self,
        key: K,
        make: impl FnOnce() -> V,
        read: impl FnOnce(&V) -> T,
    ) -> T {
        let cell = Arc::clone(lock(&self.0).entry(key).or_default());
        read(cell.get_or_init(make))
    }
}

/// Buffers that a sink hands back to the workers, whose pages are then faulted in only once.
#[derive(Default)]
pub(crate) struct BufferPool<T>(Mutex<Vec<T>>);

impl<T: Default> BufferPool<T> {
    pub(crate) fn take(&self) -> T {
        lock(&self.0).pop().unwrap_or_default()
    }

    pub(crate) fn give(&self, buffer: T) {
        lock(&self.0).push(buffer);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;
    use crate::base::ErrorKind;

    fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(job)
    }

    #[test]
    fn results_arrive_in_order_and_few_wait() {
        let (started, mut seen) = (AtomicUsize::new(0), Vec::new());
        let work = |_: &mut (), task| {
            started.fetch_add(1, SeqCst);
            Ok(task)
        };
        let sink = |task: usize| {
            assert!(started.load(SeqCst) <= task + 2 * 5);
            seen.push(task);
            Ok(())
        };
        on_threads(5, || in_order(0..5000, 2, work, sink)).unwrap();
        assert!(seen.into_iter().eq(0..5000));
    }

    #[test]
    fn the_earliest_error_ends_an_endless_job() {
        let work = |_: &mut (), task: u64| match task {
            ..100 => Ok(()),
            _ => Err(Error::new(ErrorKind::Limit, "").at_line(task)),
        };
        let error = on_threads(4, || in_order(0.., 2, work, Ok)).unwrap_err();
        assert_eq!(error.line(), Some(100));
    }

    #[test]
    #[should_panic(expected = "in a task")]
    fn a_panic_reaches_the_caller() {
        let work = |_: &mut (), task: u64| if task == 7 { panic!("in a task") } else { Ok(()) };
        on_threads(4, || in_order(0.., 1, work, Ok)).unwrap();
    }
}
