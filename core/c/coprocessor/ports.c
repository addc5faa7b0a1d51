/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _POSIX_C_SOURCE 200809L
#include "coprocessor/ports.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/secrets.h"
#include "coprocessor/protocol.h"

/* A simulator on a busy machine takes seconds for what a board does in a millisecond. */
enum { PATIENCE_MILLISECONDS = 60000, RETRY_MILLISECONDS = 10 };

static int64_t milliseconds_now(void) {
  struct timespec now = {0};
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int64_t new_deadline(void) {
  return milliseconds_now() + PATIENCE_MILLISECONDS;
}

/* A mistyped path must not put a key on a disk. */
static bool is_stream(const struct stat *file) {
  return S_ISCHR(file->st_mode) || S_ISFIFO(file->st_mode);
}

static bool are_one_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static picnic_status look_up(struct stat *file, const char *path) {
  if (stat(path, file) != 0) {
    return PICNIC_CANNOT_OPEN;
  }
  return is_stream(file) ? PICNIC_OK : PICNIC_NOT_A_DEVICE;
}

static picnic_status open_port(int *port, const char *path, int access, const struct stat *found) {
  const int64_t deadline = new_deadline();
  while ((*port = open(path, access | O_NONBLOCK | O_CLOEXEC | O_NOCTTY)) < 0) {
    const bool awaits_reader = errno == ENXIO && S_ISFIFO(found->st_mode);
    if (!awaits_reader && errno != EINTR) {
      return PICNIC_CANNOT_OPEN;
    }
    if (milliseconds_now() >= deadline) {
      return PICNIC_DEVICE_SILENT;
    }
    (void)poll(NULL, 0, RETRY_MILLISECONDS);
  }
  /* The path may have changed since it was looked up. A terminal would show the key. */
  struct stat opened;
  const bool is_sound = fstat(*port, &opened) == 0 && is_stream(&opened) &&
                        are_one_file(&opened, found) && !isatty(*port);
  return is_sound ? PICNIC_OK : PICNIC_NOT_A_DEVICE;
}

picnic_status open_ports(device_ports *ports, const char *pdi, const char *sdi, const char *pdo) {
  *ports = (device_ports){NO_PORT, NO_PORT, NO_PORT};
  /* pdo comes first: it opens at once, and a FIFO's other end may be waiting for that. */
  const char *const paths[] = {pdo, pdi, sdi};
  int *const opened[] = {&ports->pdo, &ports->pdi, &ports->sdi};
  const size_t count = sdi ? 3 : 2;
  struct stat files[3];
  picnic_status status = PICNIC_OK;
  for (size_t i = 0; i < count && status == PICNIC_OK; i++) {
    status = look_up(&files[i], paths[i]);
  }
  if (status == PICNIC_OK && sdi &&
      (are_one_file(&files[2], &files[0]) || are_one_file(&files[2], &files[1]))) {
    status = PICNIC_NOT_A_DEVICE;
  }
  for (size_t i = 0; i < count && status == PICNIC_OK; i++) {
    status = open_port(opened[i], paths[i], i == 0 ? O_RDONLY : O_WRONLY, &files[i]);
  }
  return status;
}

void close_ports(const device_ports *ports) {
  const int all[] = {ports->pdi, ports->sdi, ports->pdo};
  for (size_t i = 0; i < COUNT_OF(all); i++) {
    if (all[i] != NO_PORT) {
      (void)close(all[i]);
    }
  }
}

uint8_t *allocate_port_buffer(void) {
  const long page_bytes = sysconf(_SC_PAGESIZE);
  return page_bytes > 0 ? aligned_alloc((size_t)page_bytes, PORT_BUFFER_BYTES) : NULL;
}

static picnic_status wait_for(int port, short event, int64_t deadline) {
  for (int64_t left = 0; (left = deadline - milliseconds_now()) > 0;) {
    const int ready = poll(&(struct pollfd){.fd = port, .events = event}, 1, (int)left);
    if (ready > 0) {
      return PICNIC_OK;
    }
    if (ready < 0 && errno != EINTR) {
      return PICNIC_DEVICE_FAILED;
    }
  }
  return PICNIC_DEVICE_SILENT;
}

static bool is_worth_retrying(ssize_t result) {
  return result < 0 && (errno == EINTR || errno == EAGAIN);
}

static bool is_sigpipe_pending(void) {
  sigset_t pending;
  return sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1;
}

/* The program's handling of SIGPIPE is not ours to change, so the signal is blocked and taken. On
 * Linux sigprocmask() acts on one thread, and older glibc has pthread_sigmask() only in -lpthread.
 */
static ssize_t write_without_sigpipe(int port, const uint8_t *buffer, size_t length) {
  sigset_t only_sigpipe;
  sigset_t earlier;
  (void)sigemptyset(&only_sigpipe);
  (void)sigaddset(&only_sigpipe, SIGPIPE);
  (void)sigprocmask(SIG_BLOCK, &only_sigpipe, &earlier);
  const bool was_pending = is_sigpipe_pending();
  const ssize_t written = write(port, buffer, length);
  const int error = written < 0 ? errno : 0;
  if (!was_pending && is_sigpipe_pending()) {
    int taken = 0;
    (void)sigwait(&only_sigpipe, &taken);
  }
  (void)sigprocmask(SIG_SETMASK, &earlier, NULL);
  errno = error;
  return written;
}

static picnic_status write_all(int port, uint8_t *buffer, size_t length) {
  int64_t deadline = new_deadline();
  while (length > 0) {
    const picnic_status status = wait_for(port, POLLOUT, deadline);
    if (status != PICNIC_OK) {
      return status;
    }
    const ssize_t written = write_without_sigpipe(port, buffer, length);
    if (written == 0 || is_worth_retrying(written)) {
      continue;
    }
    /* No write of whole words could finish a part of one. */
    if (written < 0 || written % BUS_WORD_BYTES != 0) {
      return PICNIC_DEVICE_FAILED;
    }
    /* The rest must start a page too. */
    length -= (size_t)written;
    memmove(buffer, buffer + written, length);
    deadline = new_deadline();
  }
  return PICNIC_OK;
}

picnic_status write_port(int port, uint8_t *buffer, size_t length) {
  const picnic_status status = write_all(port, buffer, length);
  wipe(buffer, length);
  return status;
}

picnic_status read_port(int port, uint8_t *buffer, size_t *length) {
  const int64_t deadline = new_deadline();
  ssize_t count = 0;
  *length = 0;
  do {
    const picnic_status status = wait_for(port, POLLIN, deadline);
    if (status != PICNIC_OK) {
      return status;
    }
    /* The driver gives a packet in one read, so there must be room for the longest. */
    count = read(port, buffer, PORT_BUFFER_BYTES);
  } while (is_worth_retrying(count));
  if (count <= 0) {
    return PICNIC_DEVICE_FAILED;
  }
  *length = (size_t)count;
  return PICNIC_OK;
}
