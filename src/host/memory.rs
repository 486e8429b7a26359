//! How much memory there is to work with.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// Three quarters of what the machine, the process's cgroup and its own limits leave free. The rest
/// is for what solvers do not count, and for other programs.
pub static DEFAULT_LIMIT: LazyLock<u64> = LazyLock::new(|| {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let mut limits = Vec::new();
    if let Ok(mut system) = System::new_with_specifics(ram) {
        limits.extend([Some(system.available_memory()), cgroup(&mut system)]);
    }
    // Threads and the allocator reserve address space that they never fill.
    #[cfg(unix)]
    for resource in [rustix::process::Resource::As, rustix::process::Resource::Data] {
        limits.push(rustix::process::getrlimit(resource).current.map(|bytes| bytes / 2));
    }
    limits
        .into_iter()
        .flatten()
        .filter(|&bytes| bytes > 0)
        .min()
        .map_or(u64::MAX, |bytes| bytes / 4 * 3)
});

fn cgroup(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    let limits = system.process(own)?.cgroup_limits()?;
    Some(limits.total_memory.saturating_sub(limits.rss))
}
