/* Preloaded into minehint, this makes the kernel seem to have Landlock in the version VERSION. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <sys/syscall.h>

long syscall(long number, long a, long b, long c, long d, long e, long f) {
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    if (number != SYS_landlock_create_ruleset) return real(number, a, b, c, d, e, f);
    errno = ENOSYS;
    return VERSION > 0 ? VERSION : -1;
}
