-- Runs all repetitions. On each beat, the tapes of one, the cipher of the one before, and the
-- commitments of the one before that begin together. It also lends the cipher to check a key.

library ieee;
  use ieee.std_logic_1164.all;
  use ieee.numeric_std.all;

library work;
  use work.strings.all;
  use work.parameters.all;

entity pipeline is
  generic (
    level    : positive;
    can_sign : boolean
  );
  port (
    clk   : in    std_ulogic;
    clear : in    std_ulogic;
    -- Each key must be checked before it signs.
    check_key   : in    std_ulogic;
    is_key_good : out   std_ulogic;
    -- What the check made of p.
    encrypted  : out   bits(block_bits(level) - 1 downto 0);
    start      : in    std_ulogic;
    ready      : out   std_ulogic;
    is_signing : in    std_ulogic;
    secret     : in    bits(block_bits(level) - 1 downto 0);
    -- C and p.
    public_key : in    bits(2 * block_bits(level) - 1 downto 0);
    salt       : in    bits(salt_bits - 1 downto 0);
    -- The next four come a cycle after their row. Only verifying uses the last two.
    read_row         : out   row_t;
    first_party      : in    party_t;
    seeds            : in    bits(3 * block_bits(level) - 1 downto 0);
    given_transcript : in    bits(gate_bits(level) - 1 downto 0);
    given_last_share : in    bits(block_bits(level) - 1 downto 0);
    write_row        : out   row_t;
    -- No beat comes unless the outputs can be taken.
    views_ready       : in    std_ulogic;
    views_valid       : out   std_ulogic;
    views_party       : out   party_t;
    last_share        : out   bits(block_bits(level) - 1 downto 0);
    transcripts       : out   bits(3 * gate_bits(level) - 1 downto 0);
    outputs           : out   bits(3 * block_bits(level) - 1 downto 0);
    commitments_valid : out   std_ulogic;
    commitments       : out   bits(3 * digest_bits(level) - 1 downto 0)
  );
end entity pipeline;

architecture rtl of pipeline is

  constant size  : positive := block_bits(level);
  constant gates : positive := gate_bits(level);
  constant slots : positive := 2 + boolean'pos(can_sign);

  -- The beats from a repetition's tapes to its commitments. Stages that have no repetition yet, or
  -- no more, run all the same, and their results are dropped.
  constant latency : positive := 2;

  signal is_running  : std_ulogic;
  signal is_checking : std_ulogic;
  signal beat        : std_ulogic;
  signal beats       : row_t;
  signal row         : row_t;
  signal is_kept     : std_ulogic;

  signal start_tapes  : std_ulogic;
  signal tapes_ready  : std_ulogic;
  signal drawn_shares : bits(3 * size - 1 downto 0);
  signal drawn_tapes  : bits(3 * gates - 1 downto 0);

  signal start_cipher   : std_ulogic;
  signal cipher_ready   : std_ulogic;
  signal cipher_signs   : std_ulogic;
  signal cipher_shares  : bits(2 * size - 1 downto 0);
  signal cipher_tapes   : bits(3 * gates - 1 downto 0);
  signal cipher_seeds   : bits(3 * size - 1 downto 0);
  signal used_shares    : bits(2 * size - 1 downto 0);
  signal cipher_outputs : bits(2 * size - 1 downto 0);

  signal all_shares      : bits(3 * size - 1 downto 0);
  signal committer_ready : std_ulogic;
  signal has_committed   : std_ulogic;

  alias ciphertext : bits(size - 1 downto 0) is public_key(2 * size - 1 downto size);

begin

  tape_stage : entity work.tape_maker
    generic map (
      level => level, slots => slots
    )
    port map (
      clk         => clk,
      clear       => clear,
      start       => start_tapes,
      ready       => tapes_ready,
      row         => row,
      first_party => first_party,
      salt        => salt,
      seeds       => seeds,
      key_shares  => drawn_shares,
      tapes       => drawn_tapes
    );

  cipher_stage : entity work.lowmc_mpc
    generic map (
      level => level
    )
    port map (
      clk         => clk,
      clear       => clear,
      is_plain    => is_checking,
      is_signing  => cipher_signs,
      start       => start_cipher,
      first_party => first_party,
      plaintext   => public_key(size - 1 downto 0),
      key_shares  => cipher_shares,
      tapes       => cipher_tapes,
      ready       => cipher_ready,
      used_shares => used_shares,
      transcripts => transcripts,
      outputs     => cipher_outputs
    );

  commitment_stage : entity work.committer
    generic map (
      level => level, slots => slots
    )
    port map (
      clk         => clk,
      clear       => clear,
      start       => beat,
      ready       => committer_ready,
      key_shares  => all_shares,
      transcripts => transcripts,
      outputs     => outputs,
      valid       => has_committed,
      commitments => commitments,
      next_seeds  => cipher_seeds
    );

  -- A key is checked just after everything was cleared, so the tapes and slot 1 are zeros already.
  choose_inputs : process (all) is
  begin

    cipher_shares <= first_bits(drawn_shares, 2 * size);
    cipher_tapes  <= drawn_tapes;

    if (check_key) then
      cipher_shares(2 * size - 1 downto size) <= secret;
    elsif (first_party = 2) then
      cipher_shares(2 * size - 1 downto size) <= given_last_share;
    elsif (first_party = 1) then
      cipher_shares(size - 1 downto 0) <= given_last_share;
    end if;

    if (not is_signing) then
      cipher_tapes(gates - 1 downto 0) <= given_transcript;
    end if;

  end process choose_inputs;

  start_cipher <= beat or check_key;
  cipher_signs <= is_signing and not is_checking;
  encrypted    <= first_bits(cipher_outputs, size);
  is_key_good  <= to_bit(encrypted = ciphertext);

  last_share <= secret xor first_bits(used_shares, size) xor last_bits(used_shares, size);
  all_shares <= used_shares & last_share;
  outputs    <= cipher_outputs & (ciphertext xor first_bits(cipher_outputs, size) xor last_bits(cipher_outputs, size));

  read_row <= (others => '0') when not is_running else
              row + 1 when beat = '1' and beats > 0 and beats < repetitions(level) else
              row;

  views_valid       <= beat and to_bit(beats >= latency);
  commitments_valid <= has_committed and is_kept;
  ready             <= is_running nor is_checking;

  keep_time : process (clk) is

    variable is_between_beats : std_ulogic;

  begin

    if rising_edge(clk) then
      is_between_beats := is_running and tapes_ready and cipher_ready and committer_ready and (beat nor start_tapes);

      row         <= read_row;
      start_tapes <= beat;
      beat        <= '0';
      is_checking <= check_key or (is_checking and not cipher_ready);

      if (start) then
        is_running <= '1';
        beats      <= (others => '0');
        write_row  <= (others => '0');
      elsif (is_between_beats = '1' and beats = repetitions(level) + latency) then
        is_running <= '0';
      else
        beat <= is_between_beats and views_ready;
      end if;

      if (beat) then
        beats        <= beats + 1;
        is_kept      <= views_valid;
        views_party  <= first_party;
        cipher_seeds <= seeds;
      end if;

      if (commitments_valid) then
        write_row <= write_row + 1;
      end if;

      if (clear) then
        is_running   <= '0';
        is_checking  <= '0';
        beat         <= '0';
        beats        <= (others => '0');
        is_kept      <= '0';
        views_party  <= (others => '0');
        cipher_seeds <= (others => '0');
        write_row    <= (others => '0');
      end if;
    end if;

  end process keep_time;

end architecture rtl;
