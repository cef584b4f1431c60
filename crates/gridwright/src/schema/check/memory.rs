//! How much memory the machine has for this process.

use std::fs::read_to_string;

/// Where a container shows its limit, in bytes, under cgroups 2 and 1.
const CONTAINER_LIMITS: [&str; 2] =
    ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];

/// In bytes, where the system tells as Linux does.
pub(super) fn of_machine() -> Option<u64> {
    let limits = CONTAINER_LIMITS.map(|path| read_to_string(path).ok()?.trim().parse().ok());
    let installed = read_to_string("/proc/meminfo").ok().and_then(|text| total(&text));
    limits.into_iter().chain([installed]).flatten().min()
}

fn total(meminfo: &str) -> Option<u64> {
    let line = meminfo.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    line.strip_suffix("kB")?.trim().parse::<u64>().ok()?.checked_mul(1024)
}
