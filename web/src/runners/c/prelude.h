// Stands before the program. It includes nothing, so that a missing #include is still missed.

#ifdef __cplusplus
extern "C" {
#endif
char *gets(char *line);
void __minehint_assertion(const char *message);
#ifdef __cplusplus
}
#endif

// A failed check of libc++ is told to the page, which stops the program.
#define _LIBCPP___ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(message) __minehint_assertion(message)
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_FAST
