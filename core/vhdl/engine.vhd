-- Picnic itself: the parts that make and check a key, sign and verify, around one sponge and one store.

library ieee;
  use ieee.std_logic_1164.all;
  use ieee.numeric_std.all;

library work;
  use work.strings.all;
  use work.parameters.all;
  use work.layout.all;

entity engine is
  generic (
    level             : positive;
    can_sign          : boolean;
    can_verify        : boolean;
    can_generate      : boolean;
    message_size_bits : positive
  );
  port (
    clk   : in    std_ulogic;
    clear : in    std_ulogic;
    -- These four hold from a request's first word. With none of the first three, it checks the key.
    is_signing    : in    std_ulogic;
    is_verifying  : in    std_ulogic;
    is_generating : in    std_ulogic;
    is_hedged     : in    std_ulogic;
    begin_request : in    std_ulogic;
    start         : in    std_ulogic;
    ready         : out   std_ulogic;
    has_passed    : out   std_ulogic;
    secret        : in    bits(block_bits(level) - 1 downto 0);
    -- C and p.
    public_key : in    bits(2 * block_bits(level) - 1 downto 0);
    entropy    : in    bits(2 * block_bits(level) - 1 downto 0);
    -- The generator's lanes, and the key that is made of them.
    is_drawing       : out   std_ulogic;
    stop_drawing     : in    std_ulogic;
    random_lane      : in    lane_t;
    random_valid     : in    std_ulogic;
    random_ready     : out   std_ulogic;
    drawn_lane       : out   lane_t;
    drawn_valid      : out   std_ulogic;
    ciphertext       : out   bits(block_bits(level) - 1 downto 0);
    ciphertext_valid : out   std_ulogic;
    -- A word of the message, or of the signature to verify.
    in_word         : in    word_t;
    begin_message   : in    std_ulogic;
    message_length  : in    unsigned(15 downto 0);
    message_valid   : in    std_ulogic;
    signature_count : in    byte_count_t;
    signature_valid : in    std_ulogic;
    signature_ready : out   std_ulogic;
    -- The signature that was made.
    is_sending : in    std_ulogic;
    out_length : out   length_t;
    out_word   : out   word_t;
    out_valid  : out   std_ulogic;
    out_ready  : in    std_ulogic
  );
end entity engine;

architecture rtl of engine is

  constant size   : positive := block_bits(level);
  constant gates  : positive := gate_bits(level);
  constant digest : positive := digest_bits(level);

  -- What a part offers the sponge, and asks of it and of the message.

  type sponge_user_t is record
    data         : lane_t;
    count        : byte_count_t;
    last         : std_ulogic;
    valid        : std_ulogic;
    takes_hash   : std_ulogic;
    take_message : std_ulogic;
  end record sponge_user_t;

  -- What a part writes to the store.

  type writes_t is record
    row             : row_t;
    seeds_valid     : std_ulogic;
    seeds           : bits(3 * size - 1 downto 0);
    views_valid     : std_ulogic;
    transcripts     : bits(3 * gates - 1 downto 0);
    last_share      : bits(size - 1 downto 0);
    commitments_for : bits(0 to 2);
    commitments     : bits(3 * digest - 1 downto 0);
    salt_valid      : std_ulogic;
    salt            : bits(salt_bits - 1 downto 0);
  end record writes_t;

  signal is_seeding     : std_ulogic;
  signal start_seeds    : std_ulogic;
  signal start_proof    : std_ulogic;
  signal check_key      : std_ulogic;
  signal start_key      : std_ulogic;
  signal key_ready      : std_ulogic;
  signal encrypt        : std_ulogic;
  signal is_key_good    : std_ulogic;
  signal is_as_claimed  : std_ulogic;
  signal seeds_ready    : std_ulogic;
  signal pipeline_ready : std_ulogic;
  signal challenge_done : std_ulogic;

  signal generating     : sponge_user_t;
  signal seeding        : sponge_user_t;
  signal challenging    : sponge_user_t;
  signal user           : sponge_user_t;
  signal restart_sponge : std_ulogic;
  signal clear_sponge   : std_ulogic;
  signal feed_ready     : std_ulogic;
  signal hash_data      : lane_t;
  signal hash_valid     : std_ulogic;

  signal message_lane  : lane_t;
  signal message_count : byte_count_t;
  signal message_last  : std_ulogic;

  signal computed          : writes_t;
  signal writes            : writes_t;
  signal seeds_row         : row_t;
  signal views_row         : row_t;
  signal views_ready       : std_ulogic;
  signal views_party       : party_t;
  signal outputs           : bits(3 * size - 1 downto 0);
  signal commitments_valid : std_ulogic;
  signal new_party         : party_t;
  signal party_valid       : std_ulogic;
  signal append_party      : std_ulogic;

  signal clear_parser      : std_ulogic;
  signal parser_settled    : std_ulogic;
  signal is_well_formed    : std_ulogic;
  signal head_valid        : std_ulogic;
  signal parsed_challenge  : bits(2 * repetitions(level) - 1 downto 0);
  signal parsed_salt       : bits(salt_bits - 1 downto 0);
  signal record_valid      : std_ulogic;
  signal record_row        : row_t;
  signal parsed_commitment : bits(digest - 1 downto 0);
  signal parsed_transcript : bits(gates - 1 downto 0);
  signal parsed_seeds      : bits(2 * size - 1 downto 0);
  signal parsed_share      : bits(size - 1 downto 0);

  signal parser_row     : row_t;
  signal pipeline_row   : row_t;
  signal challenger_row : row_t;
  signal serialiser_row : row_t;
  signal read_row       : row_t;

  signal seeds       : bits(3 * size - 1 downto 0);
  signal transcripts : bits(3 * gates - 1 downto 0);
  signal last_share  : bits(size - 1 downto 0);
  signal commitments : bits(3 * digest - 1 downto 0);
  signal shown_party : party_t;
  signal first_party : party_t;
  signal salt        : bits(salt_bits - 1 downto 0);
  signal challenge   : bits(2 * repetitions(level) - 1 downto 0);

begin

  message_memory : entity work.message_store
    generic map (
      size_bits => message_size_bits
    )
    port map (
      clk           => clk,
      clear         => clear,
      begin_message => begin_message,
      length        => message_length,
      append        => message_valid,
      word          => in_word,
      lane          => message_lane,
      lane_count    => message_count,
      lane_last     => message_last,
      take_lane     => user.take_message
    );

  store : entity work.proof_store
    generic map (
      level => level, can_sign => can_sign
    )
    port map (
      clk               => clk,
      clear             => clear,
      write_row         => writes.row,
      write_seeds       => writes.seeds_valid,
      new_seeds         => writes.seeds,
      write_views       => writes.views_valid,
      new_transcripts   => writes.transcripts,
      new_last_share    => writes.last_share,
      write_commitments => writes.commitments_for,
      new_commitments   => writes.commitments,
      write_salt        => writes.salt_valid,
      new_salt          => writes.salt,
      write_challenge   => head_valid,
      new_challenge     => parsed_challenge,
      append_party      => append_party,
      new_party         => new_party,
      read_row          => read_row,
      seeds             => seeds,
      transcripts       => transcripts,
      last_share        => last_share,
      commitments       => commitments,
      shown_party       => shown_party,
      salt              => salt,
      challenge         => challenge
    );

  long_hashes : entity work.sponge
    generic map (
      level => level
    )
    port map (
      clk       => clk,
      clear     => clear_sponge,
      in_data   => user.data,
      in_count  => user.count,
      in_last   => user.last,
      in_valid  => user.valid,
      in_ready  => feed_ready,
      out_data  => hash_data,
      out_valid => hash_valid,
      out_ready => user.takes_hash
    );

  all_repetitions : entity work.pipeline
    generic map (
      level => level, can_sign => can_sign
    )
    port map (
      clk               => clk,
      clear             => clear,
      check_key         => check_key,
      is_key_good       => is_key_good,
      encrypted         => ciphertext,
      start             => start_proof,
      ready             => pipeline_ready,
      is_signing        => is_signing,
      secret            => secret,
      public_key        => public_key,
      salt              => salt,
      read_row          => pipeline_row,
      first_party       => first_party,
      seeds             => seeds,
      given_transcript  => transcripts(2 * gates - 1 downto gates),
      given_last_share  => last_share,
      write_row         => views_row,
      views_ready       => views_ready,
      views_valid       => computed.views_valid,
      views_party       => views_party,
      last_share        => computed.last_share,
      transcripts       => computed.transcripts,
      outputs           => outputs,
      commitments_valid => commitments_valid,
      commitments       => computed.commitments
    );

  challenge_maker : entity work.challenger
    generic map (
      level => level
    )
    port map (
      clk           => clk,
      clear         => clear,
      start         => start_proof,
      ready         => challenge_done,
      outputs_ready => views_ready,
      outputs_valid => computed.views_valid,
      outputs_party => views_party,
      outputs       => outputs,
      may_read      => pipeline_ready,
      read_row      => challenger_row,
      first_party   => first_party,
      commitments   => commitments,
      public_key    => public_key,
      salt          => salt,
      message_lane  => message_lane,
      message_count => message_count,
      message_last  => message_last,
      take_message  => challenging.take_message,
      clear_sponge  => restart_sponge,
      feed_data     => challenging.data,
      feed_count    => challenging.count,
      feed_last     => challenging.last,
      feed_valid    => challenging.valid,
      feed_ready    => feed_ready,
      hash_data     => hash_data,
      hash_valid    => hash_valid,
      hash_ready    => challenging.takes_hash,
      party         => new_party,
      party_valid   => party_valid
    );

  to_sign : if can_sign generate

    seeds_and_salt : entity work.seed_maker
      generic map (
        level => level
      )
      port map (
        clk           => clk,
        clear         => clear,
        start         => start_seeds,
        ready         => seeds_ready,
        secret        => secret,
        public_key    => public_key,
        is_hedged     => is_hedged,
        entropy       => entropy,
        message_lane  => message_lane,
        message_count => message_count,
        message_last  => message_last,
        take_message  => seeding.take_message,
        feed_data     => seeding.data,
        feed_count    => seeding.count,
        feed_last     => seeding.last,
        feed_valid    => seeding.valid,
        feed_ready    => feed_ready,
        hash_data     => hash_data,
        hash_valid    => hash_valid,
        hash_ready    => seeding.takes_hash,
        row           => seeds_row,
        seeds         => computed.seeds,
        seeds_valid   => computed.seeds_valid,
        salt          => computed.salt,
        salt_valid    => computed.salt_valid
      );

    signature_out : entity work.serialiser
      generic map (
        level => level
      )
      port map (
        clk         => clk,
        run         => is_sending,
        challenge   => challenge,
        salt        => salt,
        read_row    => serialiser_row,
        shown_party => shown_party,
        seeds       => seeds,
        transcripts => transcripts,
        last_share  => last_share,
        commitments => commitments,
        word        => out_word,
        word_valid  => out_valid,
        word_ready  => out_ready
      );

  else generate

    seeds_ready          <= '1';
    seeding              <= challenging;
    seeds_row            <= (others => '0');
    computed.seeds       <= (others => '0');
    computed.seeds_valid <= '0';
    computed.salt        <= (others => '0');
    computed.salt_valid  <= '0';
    serialiser_row       <= (others => '0');
    out_word             <= (others => '0');
    out_valid            <= '0';

  end generate to_sign;

  to_generate : if can_generate generate

    new_key : entity work.key_maker
      generic map (
        level => level
      )
      port map (
        clk              => clk,
        clear            => clear,
        start            => start_key,
        ready            => key_ready,
        give_up          => stop_drawing,
        entropy          => entropy,
        is_drawing       => is_drawing,
        random_lane      => random_lane,
        random_valid     => random_valid,
        feed_data        => generating.data,
        feed_last        => generating.last,
        feed_valid       => generating.valid,
        feed_ready       => feed_ready,
        hash_valid       => hash_valid,
        hash_ready       => generating.takes_hash,
        encrypt          => encrypt,
        cipher_ready     => pipeline_ready,
        ciphertext_valid => ciphertext_valid
      );

    generating.count        <= byte_count(8);
    generating.take_message <= '0';

  else generate

    key_ready        <= '1';
    is_drawing       <= '0';
    generating       <= challenging;
    encrypt          <= '0';
    ciphertext_valid <= '0';

  end generate to_generate;

  to_verify : if can_verify generate

    signature_in : entity work.parser
      generic map (
        level => level
      )
      port map (
        clk            => clk,
        clear          => clear_parser,
        word           => in_word,
        word_count     => signature_count,
        word_valid     => signature_valid,
        word_ready     => signature_ready,
        is_settled     => parser_settled,
        is_well_formed => is_well_formed,
        head_valid     => head_valid,
        challenge      => parsed_challenge,
        salt           => parsed_salt,
        read_row       => parser_row,
        shown_party    => shown_party,
        record_valid   => record_valid,
        record_row     => record_row,
        commitment     => parsed_commitment,
        transcript     => parsed_transcript,
        seeds          => parsed_seeds,
        last_share     => parsed_share
      );

  else generate

    signature_ready   <= '1';
    parser_settled    <= '1';
    is_well_formed    <= '0';
    head_valid        <= '0';
    parsed_challenge  <= (others => '0');
    parsed_salt       <= (others => '0');
    parser_row        <= (others => '0');
    record_valid      <= '0';
    record_row        <= (others => '0');
    parsed_commitment <= (others => '0');
    parsed_transcript <= (others => '0');
    parsed_seeds      <= (others => '0');
    parsed_share      <= (others => '0');

  end generate to_verify;

  start_seeds <= start and is_signing;
  start_proof <= (is_seeding and seeds_ready) or (start and is_verifying and is_well_formed);
  start_key   <= start and is_generating;
  check_key   <= encrypt or (start and not (is_signing or is_verifying or is_generating));
  ready       <= parser_settled and pipeline_ready and challenge_done and key_ready and not is_seeding;

  random_ready <= feed_ready;
  drawn_lane   <= hash_data;
  drawn_valid  <= hash_valid and generating.takes_hash and not key_ready;

  has_passed <= is_well_formed and is_as_claimed when is_verifying else
                is_key_good;

  clear_parser <= clear or begin_request;
  clear_sponge <= clear or start_seeds or restart_sponge;
  append_party <= party_valid and is_signing;

  first_party <= shown_party when is_verifying else
                 "00";

  user <= seeding when is_seeding else
          generating when not key_ready else
          challenging;

  read_row <= serialiser_row when is_sending else
              pipeline_row when not pipeline_ready else
              challenger_row when not challenge_done else
              parser_row;

  computed.row <= seeds_row when is_seeding else
                  views_row;

  computed.commitments_for <= (commitments_valid, commitments_valid, commitments_valid and is_signing);

  -- A signature has all but the commitments of slots 0 and 1.
  choose_writes : process (all) is
  begin

    writes <= computed;

    if (is_verifying) then
      writes.seeds_valid                             <= record_valid;
      writes.seeds(3 * size - 1 downto size)         <= parsed_seeds;
      writes.views_valid                             <= record_valid;
      writes.transcripts(2 * gates - 1 downto gates) <= parsed_transcript;
      writes.last_share                              <= parsed_share;
      writes.commitments_for(2)                      <= record_valid;
      writes.commitments(digest - 1 downto 0)        <= parsed_commitment;
      writes.salt_valid                              <= head_valid;
      writes.salt                                    <= parsed_salt;
    end if;

    if (record_valid) then
      writes.row <= record_row;
    end if;

  end process choose_writes;

  follow : process (clk) is
  begin

    if rising_edge(clk) then
      is_seeding <= (start_seeds or (is_seeding and not seeds_ready)) and not clear;

      if (start or clear) then
        is_as_claimed <= '1';
        out_length    <= shortest_signature(level);
      elsif (party_valid) then
        is_as_claimed <= is_as_claimed and to_bit(new_party = shown_party);
        if (new_party /= 0) then
          out_length <= out_length + size / 8;
        end if;
      end if;
    end if;

  end process follow;

end architecture rtl;
