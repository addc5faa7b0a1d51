/* The lattice schemes: number-theoretic transforms, NewHope, BCNS and SWIFFTX.
 *
 * Each is a named operation on buffers. They allocate nothing, do no I/O and keep no state. Each
 * scheme's operations.c lists the buffers of its operations. */
#ifndef PICNIC_LATTICE_H
#define PICNIC_LATTICE_H

#include "picnic.h"

enum { PICNIC_LATTICE_MAX_BUFFERS = 8, PICNIC_LATTICE_ROOM_BYTES = (1 << 17) + 64 };

/* The name of an operation, such as "newhope512cpa_keygen". NULL past the last one. */
PICNIC_API const char *picnic_lattice_name_at(size_t index);

/* `buffers` are the outputs and then the inputs. `workspace` has PICNIC_LATTICE_ROOM_BYTES, and no
 * secret is left in it. `backend` is one of picnic_native_backends(). An unknown name, a missing
 * argument or a buffer of a wrong length is PICNIC_INVALID_ARGUMENT. */
PICNIC_CHECKED_API picnic_status picnic_lattice_run(const char *name, const picnic_backend *backend,
                                                    picnic_room workspace,
                                                    const picnic_room *buffers, size_t count);

#endif
