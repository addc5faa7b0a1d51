/* What a connection knows of its device, and whether it still trusts it. */
#ifndef COPROCESSOR_CONNECTION_H
#define COPROCESSOR_CONNECTION_H

#include "coprocessor/link.h"

struct picnic_coprocessor {
  device_link link;
  picnic_coprocessor_description description;
  /* After a wrong answer, the device is asked for nothing but to erase its key. */
  picnic_status fault;
  /* What signatures must verify with. Empty until it is known. */
  picnic_public_key public_key;
  /* How this connection put that key on the device, if it did. */
  picnic_key_origin own_key;
  /* For the engine that checks signatures. Both are empty until the first is made. */
  picnic_room checker_room;
  picnic_engine *checker;
};

/* PICNIC_OK if the device may be asked for more than erasing. */
CHECKED picnic_status check_trust(const picnic_coprocessor *device);

/* The same, and that it can hold a key and be sent secrets. */
CHECKED picnic_status check_takes_secrets(const picnic_coprocessor *device);

/* Returns `fault`, as later calls will. */
picnic_status distrust_device(picnic_coprocessor *device, picnic_status fault);

/* A refusal for `fair_reason` gives that reason's status. Any other is a fault of the device. */
CHECKED picnic_status ask_device(picnic_coprocessor *device, const device_request *request,
                                 unsigned fair_reason);

/* The same, with fresh entropy as the request's secret. */
CHECKED picnic_status ask_with_entropy(picnic_coprocessor *device, device_request request,
                                       unsigned fair_reason);

/* For when the device holds it no more. */
void forget_key(picnic_coprocessor *device);

#endif
