use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use gridwright::schema::Batch;
use gridwright::{Clock, Error, ErrorKind, Interrupt, Pos};

/// What was delivered, how many jobs each thread did, and how the batch ended.
fn run(
    batch: &Batch,
    threads: usize,
    work: impl Fn(usize) -> Result<(), Error> + Sync,
) -> (Vec<usize>, Vec<usize>, Result<(), Error>) {
    let (mut delivered, mut counts) = (Vec::new(), vec![0; threads]);
    let work = |count: &mut usize, job, output: &mut Vec<usize>| {
        *count += 1;
        work(job).map(|()| output.push(job))
    };
    let result = batch.run(0..5000, &mut counts, work, |output, _| {
        delivered.append(output);
        Ok(())
    });
    (delivered, counts, result)
}

#[test]
fn outputs_come_in_order_on_any_number_of_threads_and_any_clock() {
    for clock in [Clock::default(), Clock::new(|| Duration::ZERO)] {
        for threads in [1, 2, 7] {
            let batch = Batch { clock: clock.clone(), ..Batch::default() };
            let (delivered, counts, result) = run(&batch, threads, |_| Ok(thread::yield_now()));
            assert!(delivered.into_iter().eq(0..5000) && result.is_ok());
            assert_eq!(counts.iter().sum::<usize>(), 5000);
        }
    }
}

#[test]
fn the_first_failure_in_order_ends_the_batch() {
    let fail =
        |job: usize| if job < 700 { Ok(()) } else { job.to_string().parse::<Pos>().map(drop) };
    for threads in [1, 5] {
        let (delivered, _, result) = run(&Batch::default(), threads, fail);
        assert!(delivered.into_iter().eq(0..700));
        assert!(result.unwrap_err().to_string().starts_with("\"700\""));
    }
}

#[test]
fn the_calling_thread_asks_the_interrupt_while_it_waits_for_another() {
    let (caller, is_stuck) = (thread::current().id(), Arc::new(AtomicBool::new(false)));
    let asked = Arc::new(AtomicUsize::new(0));
    let (stuck, times) = (is_stuck.clone(), asked.clone());
    // The caller asks once for each job that the window lets it do, and after that only by waiting.
    let interrupt = Interrupt::when(move || {
        thread::current().id() == caller && stuck.load(Relaxed) && times.fetch_add(1, Relaxed) >= 40
    });
    let ticks = AtomicUsize::new(0);
    let slow = Clock::new(move || Duration::from_secs(ticks.fetch_add(1, Relaxed) as u64));
    let (_, _, result) = run(&Batch { interrupt, clock: slow }, 2, |_| {
        let is_caller = thread::current().id() == caller;
        is_stuck.fetch_or(!is_caller, Relaxed);
        while if is_caller { !is_stuck.load(Relaxed) } else { asked.load(Relaxed) <= 40 } {
            thread::yield_now();
        }
        Ok(())
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
#[should_panic]
fn a_panic_leaves_no_thread_waiting() {
    drop(run(&Batch::default(), 3, |job| if job == 40 { panic!() } else { Ok(()) }));
}
