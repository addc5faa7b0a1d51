using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(
    name = "main",
    worker = (
      compatibilityDate = "2025-01-01",
      modules = [
        (name = "worker.js", esModule = embed "workerd.bundle.js"),
        (name = "picnic-simd.wasm", wasm = embed "node_modules/picnic-pq/wasm/picnic-simd.wasm"),
        (
          name = "picnic-verify-simd.wasm",
          wasm = embed "node_modules/picnic-pq/wasm/picnic-verify-simd.wasm",
        ),
      ],
    ),
  )],
);
