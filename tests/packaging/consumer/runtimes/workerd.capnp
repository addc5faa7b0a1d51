using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(
    name = "main",
    worker = (
      compatibilityDate = "2025-01-01",
      modules = [
        (name = "workerd.js", esModule = embed "bundle/workerd.js"),
        (name = "picnic-simd.wasm", wasm = embed "bundle/picnic-simd.wasm"),
        (name = "picnic-verify-simd.wasm", wasm = embed "bundle/picnic-verify-simd.wasm"),
        (name = "picnic-lowmc-simd.wasm", wasm = embed "bundle/picnic-lowmc-simd.wasm"),
        (name = "picnic-lattice-simd.wasm", wasm = embed "bundle/picnic-lattice-simd.wasm"),
      ],
    ),
  )],
);
