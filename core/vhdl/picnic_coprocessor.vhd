-- A coprocessor for picnic-L1-FS or picnic-L5-FS, behind AXI4-Stream ports with register slices.
-- docs/research/coprocessor.md has its protocol.

library ieee;
  use ieee.std_logic_1164.all;

library work;
  use work.strings.all;

entity picnic_coprocessor is
  generic (
    -- 1 or 5.
    level      : positive := 1;
    can_sign   : boolean  := true;
    can_verify : boolean  := true;
    -- Whether a true random generator is wired to `rng`. It needs can_sign.
    can_generate : boolean := false;
    -- A message has at most 2 ** message_size_bits bytes. From 5 to 15.
    message_size_bits : positive := 14
  );
  port (
    aclk : in    std_ulogic;
    -- Synchronous. It erases the key.
    aresetn    : in    std_ulogic;
    pdi_tdata  : in    std_ulogic_vector(127 downto 0);
    pdi_tlast  : in    std_ulogic;
    pdi_tvalid : in    std_ulogic;
    pdi_tready : out   std_ulogic;
    sdi_tdata  : in    std_ulogic_vector(63 downto 0);
    sdi_tlast  : in    std_ulogic;
    sdi_tvalid : in    std_ulogic;
    sdi_tready : out   std_ulogic;
    pdo_tdata  : out   std_ulogic_vector(127 downto 0);
    pdo_tlast  : out   std_ulogic;
    pdo_tvalid : out   std_ulogic;
    pdo_tready : in    std_ulogic;
    rng_tdata  : in    std_ulogic_vector(63 downto 0) := (others => '0');
    rng_tvalid : in    std_ulogic                     := '0';
    rng_tready : out   std_ulogic;
    -- Low while the device only waits for a port.
    busy : out   std_ulogic
  );
end entity picnic_coprocessor;

architecture rtl of picnic_coprocessor is

  signal reset      : std_ulogic;
  signal is_waiting : std_ulogic;
  signal is_drawing : std_ulogic;

  signal request_data  : word_t;
  signal request_last  : std_ulogic;
  signal request_valid : std_ulogic;
  signal request_ready : std_ulogic;

  signal secret_data  : lane_t;
  signal secret_last  : std_ulogic;
  signal secret_valid : std_ulogic;
  signal secret_ready : std_ulogic;

  signal random_data  : lane_t;
  signal random_valid : std_ulogic;
  signal random_ready : std_ulogic;

  signal response_data  : word_t;
  signal response_last  : std_ulogic;
  signal response_valid : std_ulogic;
  signal response_ready : std_ulogic;

  -- These have the first byte at the top. AXI4-Stream has it in the lowest bits.
  signal request_word  : word_t;
  signal secret_lane   : lane_t;
  signal random_lane   : lane_t;
  signal response_word : word_t;

begin

  assert (level = 1 or level = 5) and (can_sign or can_verify) and message_size_bits >= 5 and message_size_bits <= 15
    report "Use level 1 or 5, can_sign or can_verify, and message_size_bits from 5 to 15."
    severity failure;

  assert can_sign or not can_generate
    report "can_generate needs can_sign."
    severity failure;

  reset         <= not aresetn;
  request_word  <= reversed_bytes(request_data);
  secret_lane   <= reversed_bytes(secret_data);
  random_lane   <= reversed_bytes(random_data);
  response_data <= reversed_bytes(response_word);

  pdi_slice : entity work.register_slice
    generic map (
      width => word_bits, is_full_rate => true
    )
    port map (
      clk       => aclk,
      reset     => reset,
      in_data   => pdi_tdata,
      in_last   => pdi_tlast,
      in_valid  => pdi_tvalid,
      in_ready  => pdi_tready,
      out_data  => request_data,
      out_last  => request_last,
      out_valid => request_valid,
      out_ready => request_ready
    );

  pdo_slice : entity work.register_slice
    generic map (
      width => word_bits, is_full_rate => true
    )
    port map (
      clk       => aclk,
      reset     => reset,
      in_data   => response_data,
      in_last   => response_last,
      in_valid  => response_valid,
      in_ready  => response_ready,
      out_data  => pdo_tdata,
      out_last  => pdo_tlast,
      out_valid => pdo_tvalid,
      out_ready => pdo_tready
    );

  has_sdi : if can_sign generate

    sdi_slice : entity work.register_slice
      generic map (
        width => lane_bits, is_full_rate => false
      )
      port map (
        clk       => aclk,
        reset     => reset,
        in_data   => sdi_tdata,
        in_last   => sdi_tlast,
        in_valid  => sdi_tvalid,
        in_ready  => sdi_tready,
        out_data  => secret_data,
        out_last  => secret_last,
        out_valid => secret_valid,
        out_ready => secret_ready
      );

  else generate

    sdi_tready   <= '0';
    secret_data  <= (others => '0');
    secret_last  <= '0';
    secret_valid <= '0';

  end generate has_sdi;

  has_rng : if can_generate generate

    -- So that no bits of a later key lie in the slice.
    signal is_closed : std_ulogic;

  begin

    is_closed <= reset or not is_drawing;

    rng_slice : entity work.register_slice
      generic map (
        width => lane_bits, is_full_rate => false
      )
      port map (
        clk       => aclk,
        reset     => is_closed,
        in_data   => rng_tdata,
        in_last   => '0',
        in_valid  => rng_tvalid,
        in_ready  => rng_tready,
        out_data  => random_data,
        out_last  => open,
        out_valid => random_valid,
        out_ready => random_ready
      );

  else generate

    rng_tready   <= '0';
    random_data  <= (others => '0');
    random_valid <= '0';

  end generate has_rng;

  core : entity work.dispatcher
    generic map (
      level             => level, can_sign => can_sign, can_verify => can_verify, can_generate => can_generate,
      message_size_bits => message_size_bits
    )
    port map (
      clk            => aclk,
      reset          => reset,
      is_waiting     => is_waiting,
      request_word   => request_word,
      request_last   => request_last,
      request_valid  => request_valid,
      takes_request  => request_ready,
      secret_lane    => secret_lane,
      secret_last    => secret_last,
      secret_valid   => secret_valid,
      takes_secret   => secret_ready,
      is_drawing     => is_drawing,
      random_lane    => random_lane,
      random_valid   => random_valid,
      takes_random   => random_ready,
      response_word  => response_word,
      response_last  => response_last,
      response_valid => response_valid,
      has_room       => response_ready
    );

  show_work : process (aclk) is
  begin

    if rising_edge(aclk) then
      busy <= reset or not is_waiting;
    end if;

  end process show_work;

end architecture rtl;
