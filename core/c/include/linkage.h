/* How the public headers declare their functions. */
#ifndef PICNIC_LINKAGE_H
#define PICNIC_LINKAGE_H

#ifdef __cplusplus
#define PICNIC_EXTERN extern "C"
#else
#define PICNIC_EXTERN extern
#endif

/* Only the library exports them. The addon and the provider keep their copies to themselves. */
#ifdef PICNIC_BUILDING_LIBRARY
#define PICNIC_API PICNIC_EXTERN __attribute__((visibility("default")))
#else
#define PICNIC_API PICNIC_EXTERN
#endif

/* For a function whose result says whether it worked. */
#define PICNIC_CHECKED_API PICNIC_API __attribute__((warn_unused_result))
#define PICNIC_CHECKED_INLINE static inline __attribute__((warn_unused_result))

#endif
