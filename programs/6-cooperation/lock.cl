// Lock, work and unlock in the same round.
kernel void deposit(global int *lock,
                    volatile global int *balance)
{
    bool done = false;
    while (!done) {
        if (atomic_cmpxchg(lock, 0, 1) == 0) {
            *balance += 1;
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            atomic_xchg(lock, 0);
            done = true;
        }
    }
}
