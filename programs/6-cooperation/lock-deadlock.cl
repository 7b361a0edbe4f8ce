// Broken: a lock as one writes it for a CPU.
kernel void deposit(global int *lock,
                    volatile global int *balance)
{
    while (atomic_cmpxchg(lock, 0, 1) != 0)
        continue;
    *balance += 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    atomic_xchg(lock, 0);
}
