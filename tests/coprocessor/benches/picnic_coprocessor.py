"""The whole design from its VHDL. The other tests of the whole run its synthesised netlist."""

import cocotb
from rig import proof, settle, tick


def offer(dut, port, data, width):
    getattr(dut, f"{port}_tdata").value = int.from_bytes(data[:width], "little")
    getattr(dut, f"{port}_tvalid").value = int(bool(data))
    getattr(dut, f"{port}_tlast").value = int(len(data) == width)


async def exchange(dut, public, secret):
    response = b""
    is_over = False
    while not is_over:
        offer(dut, "pdi", public, 16)
        offer(dut, "sdi", secret, 8)
        await settle()
        if dut.pdi_tready.value == 1:
            public = public[16:]
        if dut.sdi_tready.value == 1:
            secret = secret[8:]
        if dut.pdo_tvalid.value == 1:
            response += int(dut.pdo_tdata.value).to_bytes(16, "little")
            is_over = dut.pdo_tlast.value == 1
        await tick(dut.aclk)
    assert not public and not secret
    return response


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def loads_a_key_signs_as_the_model_does_and_verifies(dut):
    dut.aclk.value = 0
    dut.aresetn.value = 0
    dut.pdo_tready.value = 1
    dut.sdi_tvalid.value = 0
    dut.pdi_tvalid.value = 0
    await tick(dut.aclk)
    dut.aresetn.value = 1

    loaded, signed, verified = [await exchange(dut, each.pdi, each.sdi) for each in proof.requests]
    assert [response[-16:-14] for response in (loaded, signed, verified)] == [b"\xe0\0"] * 3
    assert signed[16:].startswith(proof.signature)
