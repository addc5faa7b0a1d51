/* On Windows, an addon must say which file it takes Node-API from. Naming NODE.EXE would fail in
 * Electron, Bun and a renamed Node, or load a second Node from the search path. So the pointers
 * that imported functions are called through are defined here, and filled from the running
 * program. */
#define NAPI_VERSION 8
#include <node_api.h>
#include <stdbool.h>
#include <windows.h>

/* The linker names any that is missing here. */
#define FOR_EACH_IMPORT(apply)                                                                     \
  apply(napi_create_int32) apply(napi_create_object) apply(napi_define_properties)                 \
      apply(napi_get_cb_info) apply(napi_get_typedarray_info) apply(napi_set_instance_data)        \
          apply(napi_set_named_property) apply(napi_throw_error) apply(napi_create_arraybuffer)    \
              apply(napi_create_string_utf8) apply(napi_create_promise)                            \
                  apply(napi_resolve_deferred) apply(napi_create_async_work)                       \
                      apply(napi_queue_async_work) apply(napi_delete_async_work)

#define DEFINE_POINTER(name) FARPROC __imp_##name;
FOR_EACH_IMPORT(DEFINE_POINTER)

static bool find(FARPROC *pointer, const char *name) {
  *pointer = GetProcAddress(GetModuleHandleW(NULL), name);
  return *pointer != NULL;
}

/* If this fails, so does loading, and WebAssembly takes over. */
BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, LPVOID reserved) {
  (void)library;
  (void)reserved;
  bool has_all = true;
  if (reason == DLL_PROCESS_ATTACH) {
#define FIND(name) has_all &= find(&__imp_##name, #name);
    FOR_EACH_IMPORT(FIND)
  }
  return has_all;
}
