use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use gridwright::schema::{run_batch, run_each};
use gridwright::{Error, ErrorKind, Interrupt, Pos};

/// What was delivered, how many jobs each thread did, and how the batch ended.
fn run(
    interrupt: &Interrupt,
    threads: usize,
    work: impl Fn(usize) -> Result<(), Error> + Sync,
) -> (Vec<usize>, Vec<usize>, Result<(), Error>) {
    let (mut delivered, mut counts) = (Vec::new(), vec![0; threads]);
    let work = |count: &mut usize, job, output: &mut Vec<usize>| {
        *count += 1;
        work(job).map(|()| output.push(job))
    };
    let result = run_batch(0..5000, &mut counts, interrupt, work, |output, _| {
        delivered.append(output);
        Ok(())
    });
    (delivered, counts, result)
}

#[test]
fn outputs_come_in_order_on_any_number_of_threads() {
    for threads in [1, 2, 7] {
        let (delivered, counts, result) = run(&Interrupt::default(), threads, |_| {
            thread::yield_now();
            Ok(())
        });
        assert!(delivered.into_iter().eq(0..5000) && result.is_ok());
        assert_eq!(counts.iter().sum::<usize>(), 5000);
    }
}

#[test]
fn the_first_failure_in_order_ends_the_batch() {
    let fail =
        |job: usize| if job < 700 { Ok(()) } else { job.to_string().parse::<Pos>().map(drop) };
    for threads in [1, 5] {
        let (delivered, _, result) = run(&Interrupt::default(), threads, fail);
        assert!(delivered.into_iter().eq(0..700));
        assert!(result.unwrap_err().to_string().starts_with("\"700\""));
    }
}

#[test]
fn the_calling_thread_asks_the_interrupt_while_it_waits_for_another() {
    let (caller, asked) = (thread::current().id(), Arc::new(AtomicUsize::new(0)));
    let times = asked.clone();
    let interrupt = Interrupt::when(move || {
        thread::current().id() == caller && times.fetch_add(1, Relaxed) >= 3
    });
    // The caller's job ends once the other thread has one, which then waits for the caller.
    let other_has_begun = AtomicBool::new(false);
    let work = |_: &mut (), _, _: &mut ()| {
        let is_caller = thread::current().id() == caller;
        other_has_begun.fetch_or(!is_caller, Relaxed);
        while if is_caller { !other_has_begun.load(Relaxed) } else { asked.load(Relaxed) <= 3 } {
            thread::yield_now();
        }
        Ok::<_, Error>(())
    };
    let result = run_batch(0..2, &mut [(); 2], &interrupt, work, |_, _| Ok(()));
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn a_long_job_holds_up_neither_later_jobs_nor_earlier_results() {
    // Job 300 ends only once all the others are done, and those before it delivered.
    let (done, delivered) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = |job| {
        while job == 300 && (done.load(Relaxed) < 999 || delivered.load(Relaxed) < 300) {
            thread::yield_now();
        }
        done.fetch_add(1, Relaxed);
        job
    };
    let deliver = |job| {
        assert_eq!(job, delivered.fetch_add(1, Relaxed));
        Ok::<_, Error>(())
    };
    run_each(0..1000, 2, &Interrupt::default(), work, deliver).unwrap();
    assert_eq!(delivered.into_inner(), 1000);
}

#[test]
#[should_panic]
fn a_panic_leaves_no_thread_waiting() {
    drop(run(&Interrupt::default(), 3, |job| if job == 40 { panic!() } else { Ok(()) }));
}
