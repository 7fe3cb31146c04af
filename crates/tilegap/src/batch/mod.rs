//! Many puzzles on all cores, with results in order and in constant memory.

mod queue;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use parking_lot::{Condvar, Mutex, MutexGuard};
use tilegap_search::Control;

use self::queue::Queue;
pub use self::queue::Weight;

/// Input is read ahead until this many items wait.
const READ_AHEAD: usize = 2048;

/// How busy the batch is as an item starts.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    /// The items known to wait.
    pub waiting: usize,
    /// The most items that may be under way at once.
    pub workers: usize,
}

impl Load {
    /// `control` with one worker's share of the memory, for searches that each need their own.
    pub fn share(self, control: &Control) -> Cow<'_, Control> {
        match self.workers {
            1 => Cow::Borrowed(control),
            workers => Cow::Owned(control.clone().with_memory(control.memory() / workers as u64)),
        }
    }
}

/// Runs `work` on every item, and hands its outputs to `emit` in order, each as soon as it can.
///
/// Each worker keeps one state `S`, and one output `O` gathers the results of a few neighbouring
/// items. `chunks` may block: finished results do not wait for it. Idle workers lend their cores to
/// the searches still running. The batch ends early if `emit` fails or `control` says to stop.
///
/// ```
/// use tilegap::Control;
/// use tilegap::batch::{self, Weight};
///
/// let mut squares = Vec::new();
/// let square = |_: &mut (), n: u64, _, out: &mut Vec<u64>| out.push(n * n);
/// batch::run(batch::chunked(0..1000), &Control::new(), |_| Weight::Light, square, |out| {
///     squares.extend(out);
///     Ok::<(), std::convert::Infallible>(())
/// })?;
/// assert_eq!(squares[999], 998_001);
/// # Ok::<(), std::convert::Infallible>(())
/// ```
pub fn run<T: Send, S: Default, O: Default + Send, E: Send>(
    chunks: impl Iterator<Item = Vec<T>> + Send,
    control: &Control,
    weight: impl Fn(&T) -> Weight + Sync,
    work: impl Fn(&mut S, T, Load, &mut O) + Sync,
    emit: impl FnMut(O) -> Result<(), E> + Send,
) -> Result<(), E> {
    let batch = Batch {
        queue: Mutex::new(Queue::new(chunks)),
        changed: Condvar::new(),
        output: Mutex::new(Output { emit, ready: BTreeMap::new(), next: 0, failure: None }),
        control,
        weight,
        work,
    };
    // Threads start only once there is work for two, so a single puzzle never pays for them.
    if batch.work_until(1, |queue| queue.has_work_for_two(&batch.weight) && control.threads() > 1) {
        let crew = control.crew();
        crew.run(|_| batch.work_until(crew.size(), |_| false));
    }
    batch.output.into_inner().failure.map_or(Ok(()), Err)
}

/// Groups `items` for [`run`], when taking the next one never blocks.
pub fn chunked<T>(mut items: impl Iterator<Item = T>) -> impl Iterator<Item = Vec<T>> {
    std::iter::from_fn(move || {
        Some(items.by_ref().take(READ_AHEAD).collect::<Vec<_>>()).filter(|chunk| !chunk.is_empty())
    })
}

struct Output<F, O, E> {
    emit: F,
    /// The finished slices, by the number of their first item: the number after their last, and
    /// their output.
    ready: BTreeMap<usize, (usize, O)>,
    /// The number of the next item to emit.
    next: usize,
    failure: Option<E>,
}

struct Batch<'a, I, T, F, O, E, G, W> {
    queue: Mutex<Queue<I, T>>,
    changed: Condvar,
    output: Mutex<Output<F, O, E>>,
    control: &'a Control,
    weight: G,
    work: W,
}

/// Releases the other workers if this one panics.
struct AbandonOnPanic<'a, I, T>(&'a Mutex<Queue<I, T>>, &'a Condvar);

impl<I, T> Drop for AbandonOnPanic<'_, I, T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let mut queue = self.0.lock();
            queue.abandon();
            queue.panicked = true;
            self.1.notify_all();
        }
    }
}

impl<I, T, F, O, E, G, W> Batch<'_, I, T, F, O, E, G, W>
where
    I: Iterator<Item = Vec<T>>,
    F: FnMut(O) -> Result<(), E>,
    O: Default,
    G: Fn(&T) -> Weight,
{
    /// Works as one of `workers` until the batch ends or `pause` holds, and says whether it paused.
    fn work_until<S: Default>(&self, workers: usize, pause: impl Fn(&Queue<I, T>) -> bool) -> bool
    where
        W: Fn(&mut S, T, Load, &mut O),
    {
        let _guard = AbandonOnPanic(&self.queue, &self.changed);
        let mut state = S::default();
        let mut queue = self.queue.lock();
        loop {
            if self.control.check().is_err() {
                queue.abandon();
            }
            if pause(&queue) {
                return true;
            }
            // A read may block, so it is made early only while another worker can take what waits.
            let wanted = if workers > 1 { READ_AHEAD } else { 1 };
            if queue.items.len() < wanted
                && let Some(mut chunks) = queue.chunks.take()
            {
                let chunk =
                    MutexGuard::unlocked(&mut queue, || self.control.idle(|| chunks.next()));
                match chunk.filter(|_| !queue.ended) {
                    Some(chunk) => {
                        queue.items.extend(chunk);
                        queue.chunks = Some(chunks);
                    }
                    None => queue.ended = true,
                }
            } else if let Some(slice) = queue.take_slice(workers, &self.weight) {
                let items = queue.taken - slice.len()..queue.taken;
                let is_last = queue.ended && queue.items.is_empty() && queue.running == 1;
                let load =
                    Load { waiting: queue.items.len(), workers: if is_last { 1 } else { workers } };
                let emitted = MutexGuard::unlocked(&mut queue, || {
                    let mut output = O::default();
                    for item in slice {
                        (self.work)(&mut state, item, load, &mut output);
                    }
                    self.emit_in_order(items, output)
                });
                (queue.running, queue.alone) = (queue.running - 1, false);
                match emitted {
                    Some(emitted) => queue.emitted = queue.emitted.max(emitted),
                    None => queue.abandon(),
                }
            } else if queue.ended
                && queue.items.is_empty()
                && (queue.running == 0 || queue.panicked)
            {
                self.changed.notify_all();
                return false;
            } else {
                self.control.idle(|| self.changed.wait(&mut queue));
                continue;
            }
            if workers > 1 {
                self.changed.notify_all();
            }
        }
    }

    /// Returns the number of items emitted so far, or `None` once emitting has failed.
    fn emit_in_order(&self, items: Range<usize>, slice: O) -> Option<usize> {
        let output = &mut *self.output.lock();
        output.ready.insert(items.start, (items.end, slice));
        while output.failure.is_none()
            && let Some((end, slice)) = output.ready.remove(&output.next)
        {
            output.failure = (output.emit)(slice).err();
            output.next = end;
        }
        output.failure.is_none().then_some(output.next)
    }
}
