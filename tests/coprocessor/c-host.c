/* Runs steps on one connection: c-host PDI SDI PDO STEP...
 *
 * "-" is no sdi, and bytes are in hexadecimal. Opening, each step and closing print a line: the
 * status, and any results. Link it with --wrap for read, write, poll and clock_gettime. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-use-internal-linkage)
 */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "include/coprocessor.h"

enum { WORD = 16, LONGEST_ANSWER = 132928, HASTE = 200, UNTOUCHED = 0xa5 };

/* Every other transfer is interrupted, and the rest are short. */
static bool is_choppy;
/* Time passes HASTE times as fast. */
static bool is_hasty;
/* If not 0, the process is killed once this many more bytes have passed the ports. */
static size_t bytes_to_live;

static void require(bool holds, const char *what) {
  if (!holds) {
    (void)fprintf(stderr, "Not so: %s\n", what);
    abort();
  }
}

static void check_transfer(int port, const void *buffer, size_t length) {
  require((uintptr_t)buffer % (uintptr_t)sysconf(_SC_PAGESIZE) == 0, "the buffer starts a page");
  require(length > 0 && length % WORD == 0, "the transfer is of whole words");
  require(fcntl(port, F_GETFD) == FD_CLOEXEC, "the port is closed on exec");
}

static bool is_interrupted(void) {
  static unsigned transfers;
  errno = EINTR;
  return is_choppy && ++transfers % 2 == 0;
}

static size_t shortened(size_t length, size_t choppy_length) {
  const size_t most = is_choppy && choppy_length < length ? choppy_length : length;
  return bytes_to_live > 0 && bytes_to_live < most ? bytes_to_live : most;
}

static ssize_t survive(ssize_t count) {
  if (bytes_to_live > 0 && count > 0) {
    bytes_to_live -= (size_t)count;
    if (bytes_to_live == 0) {
      (void)raise(SIGKILL);
    }
  }
  return count;
}

ssize_t __real_read(int port, void *buffer, size_t length);
ssize_t __real_write(int port, const void *buffer, size_t length);
int __real_poll(struct pollfd *ports, nfds_t count, int timeout);
int __real_clock_gettime(clockid_t clock, struct timespec *now);

ssize_t __wrap_read(int port, void *buffer, size_t length) {
  check_transfer(port, buffer, length);
  require(length > LONGEST_ANSWER, "a read has room for any answer");
  return is_interrupted() ? -1 : survive(__real_read(port, buffer, shortened(length, 37)));
}

ssize_t __wrap_write(int port, const void *buffer, size_t length) {
  check_transfer(port, buffer, length);
  return is_interrupted() ? -1 : survive(__real_write(port, buffer, shortened(length, 3 * WORD)));
}

int __wrap_poll(struct pollfd *ports, nfds_t count, int timeout) {
  require(timeout >= 0, "a wait has an end");
  return __real_poll(ports, count, is_hasty ? timeout / HASTE : timeout);
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *now) {
  const int result = __real_clock_gettime(clock, now);
  if (is_hasty) {
    const long long nanoseconds = (long long)now->tv_nsec * HASTE;
    now->tv_sec = now->tv_sec * HASTE + (time_t)(nanoseconds / 1000000000);
    now->tv_nsec = (long)(nanoseconds % 1000000000);
  }
  return result;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-use-internal-linkage) */

/* Takes the next argument, and decodes it in place. */
static picnic_bytes take_bytes(char ***arguments) {
  char *const text = *(*arguments)++;
  const size_t length = strlen(text) / 2;
  for (size_t i = 0; i < length; i++) {
    const char digits[] = {text[2 * i], text[2 * i + 1], 0};
    text[i] = (char)strtoul(digits, NULL, 16);
  }
  return (picnic_bytes){length > 0 ? (const uint8_t *)text : NULL, length};
}

static void report(picnic_status status, const uint8_t *bytes, size_t length, unsigned origin) {
  printf("%d %u ", status, origin);
  for (size_t i = 0; i < length; i++) {
    printf("%02x", bytes[i]);
  }
  printf("\n");
  (void)fflush(stdout);
}

static void report_status(picnic_status status) {
  report(status, NULL, 0, 0);
}

static void sign(picnic_coprocessor *device, picnic_bytes message) {
  const size_t room = picnic_max_signature_bytes(picnic_coprocessor_describe(device).set);
  uint8_t *const signature = memset(malloc(room), UNTOUCHED, room);
  size_t length = 1;
  const picnic_status status =
      picnic_coprocessor_sign(device, (picnic_room){signature, room}, &length, message);
  for (size_t i = length; i < room; i++) {
    require(signature[i] == UNTOUCHED, "nothing is written but a valid signature");
  }
  report(status, signature, length, 0);
  free(signature);
}

static void verify(picnic_coprocessor *device, char ***arguments) {
  const picnic_bytes signature = take_bytes(arguments);
  const picnic_bytes message = take_bytes(arguments);
  const picnic_verdict verdict =
      picnic_coprocessor_verify(device, signature, message, take_bytes(arguments));
  require(verdict.is_valid == (verdict.reason == PICNIC_OK), "a verdict agrees with its reason");
  report_status(verdict.reason);
}

static void run_step(picnic_coprocessor *device, char ***arguments) {
  const char *const step = *(*arguments)++;
  picnic_public_key key;
  if (strcmp(step, "load") == 0) {
    report_status(picnic_coprocessor_load_key(device, take_bytes(arguments)));
  } else if (strcmp(step, "generate") == 0) {
    const picnic_status status = picnic_coprocessor_generate_key(device, &key);
    report(status, key.data, key.length, 0);
  } else if (strcmp(step, "key") == 0) {
    picnic_key_origin origin = PICNIC_ORIGIN_LOADED;
    const picnic_status status = picnic_coprocessor_get_public_key(device, &key, &origin);
    report(status, key.data, key.length, origin);
  } else if (strcmp(step, "sign") == 0) {
    sign(device, take_bytes(arguments));
  } else if (strcmp(step, "verify") == 0) {
    verify(device, arguments);
  } else if (strcmp(step, "erase") == 0) {
    report_status(picnic_coprocessor_erase(device));
  } else {
    require(strcmp(step, "die-after") == 0, "the step is known");
    bytes_to_live = strtoul(*(*arguments)++, NULL, 10);
  }
}

int main(int count, char **arguments) {
  require(count >= 4, "three paths are given");
  require(signal(SIGPIPE, SIG_DFL) != SIG_ERR, "SIGPIPE kills");
  is_choppy = getenv("CHOPPY") != NULL;
  is_hasty = getenv("HASTY") != NULL;
  const char *const sdi = strcmp(arguments[2], "-") == 0 ? NULL : arguments[2];
  picnic_coprocessor *device = NULL;
  report_status(picnic_coprocessor_open(&device, arguments[1], sdi, arguments[3]));
  for (char **next = arguments + 4; *next;) {
    run_step(device, &next);
  }
  report_status(picnic_coprocessor_close(device));
  return 0;
}
