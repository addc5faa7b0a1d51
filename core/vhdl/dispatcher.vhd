-- All that lies behind the ports' register slices: it reads requests, has the engine carry them out
-- with the key, and writes the answers.

library ieee;
  use ieee.std_logic_1164.all;
  use ieee.numeric_std.all;

library work;
  use work.strings.all;
  use work.parameters.all;
  use work.layout.all;
  use work.protocol.all;

entity dispatcher is
  generic (
    level             : positive;
    can_sign          : boolean;
    can_verify        : boolean;
    can_generate      : boolean;
    message_size_bits : positive
  );
  port (
    clk   : in    std_ulogic;
    reset : in    std_ulogic;
    -- Nothing will happen until a word moves on a port.
    is_waiting     : out   std_ulogic;
    request_word   : in    word_t;
    request_last   : in    std_ulogic;
    request_valid  : in    std_ulogic;
    takes_request  : out   std_ulogic;
    secret_lane    : in    lane_t;
    secret_last    : in    std_ulogic;
    secret_valid   : in    std_ulogic;
    takes_secret   : out   std_ulogic;
    is_drawing     : out   std_ulogic;
    random_lane    : in    lane_t;
    random_valid   : in    std_ulogic;
    takes_random   : out   std_ulogic;
    response_word  : out   word_t;
    response_last  : out   std_ulogic;
    response_valid : out   std_ulogic;
    has_room       : in    std_ulogic
  );
end entity dispatcher;

architecture rtl of dispatcher is

  constant size              : positive := block_bits(level);
  constant max_message_bytes : positive := 2 ** message_size_bits;

  -- One to zero the registers, one for each row of the deepest memory, and two for what was read.
  constant erase_cycles : positive := 3 + maximum(2 ** row_t'length, max_message_bytes * 8 / word_bits);

  constant abilities   : bits(7 downto 0)  := zeros(5) & to_bit(can_generate) & to_bit(can_verify) & to_bit(can_sign);
  constant description : bits(31 downto 0) := byte(level) & abilities & bits(to_unsigned(max_message_bytes, 16));

  signal clear : std_ulogic;

  signal read_request    : std_ulogic;
  signal request_ready   : std_ulogic;
  signal opcode          : code_t;
  signal tag             : tag_t;
  signal request_reason  : code_t;
  signal is_abandoned    : std_ulogic;
  signal given_key       : bits(2 * size - 1 downto 0);
  signal begin_message   : std_ulogic;
  signal message_length  : unsigned(15 downto 0);
  signal message_valid   : std_ulogic;
  signal signature_count : byte_count_t;
  signal signature_valid : std_ulogic;
  signal signature_ready : std_ulogic;

  signal read_secret     : std_ulogic;
  signal secret_ready    : std_ulogic;
  signal is_secret_whole : std_ulogic;
  signal reads_secret    : std_ulogic;
  signal is_of_this_set  : std_ulogic;
  signal secret          : bits(size - 1 downto 0);
  signal own_key         : bits(2 * size - 1 downto 0);
  signal entropy         : bits(2 * size - 1 downto 0);

  signal drawn_lane       : lane_t;
  signal drawn_valid      : std_ulogic;
  signal ciphertext       : bits(size - 1 downto 0);
  signal ciphertext_valid : std_ulogic;

  signal is_generating : std_ulogic;
  signal is_loading    : std_ulogic;
  signal is_signing    : std_ulogic;
  signal is_hedged     : std_ulogic;
  signal is_verifying  : std_ulogic;
  signal public_key    : bits(2 * size - 1 downto 0);
  signal compute       : std_ulogic;
  signal engine_ready  : std_ulogic;
  signal engine_passed : std_ulogic;
  signal has_passed    : std_ulogic;

  signal respond          : std_ulogic;
  signal gives_signature  : std_ulogic;
  signal gives_public_key : std_ulogic;
  signal held_key         : held_key_t;
  signal response_ready   : std_ulogic;
  signal reason           : code_t;
  signal out_length       : length_t;
  signal out_word         : word_t;
  signal out_valid        : std_ulogic;
  signal out_ready        : std_ulogic;
  signal has_word         : std_ulogic;
  signal word_leaves      : std_ulogic;

begin

  message_length <= length_of(request_word);
  is_loading     <= to_bit(opcode = op_load_key);
  is_generating  <= to_bit(can_generate and opcode = op_generate_key);
  is_hedged      <= to_bit(opcode = op_sign_hedged);
  is_signing     <= to_bit(can_sign and (opcode = op_sign or opcode = op_sign_hedged));
  is_verifying   <= to_bit(can_verify and (opcode = op_verify or not can_sign));
  has_passed     <= engine_passed and (is_verifying or is_of_this_set);

  public_key <= given_key when is_verifying else
                own_key;

  -- To erase is also to drop a key that a dead host left on its way in.
  takes_secret <= reads_secret or (clear and to_bit(opcode = op_erase));

  -- The next host need not read a dead one's answer before it can write.
  response_valid <= has_word and not is_abandoned;
  word_leaves    <= has_room or is_abandoned;

  is_waiting <= (takes_request and not request_valid) or (reads_secret and not secret_valid) or
                (is_drawing and not random_valid) or (has_word and not word_leaves);

  control : entity work.controller
    generic map (
      can_sign => can_sign, can_generate => can_generate, erase_cycles => erase_cycles
    )
    port map (
      clk              => clk,
      reset            => reset,
      clear            => clear,
      read_request     => read_request,
      request_ready    => request_ready,
      opcode           => opcode,
      request_reason   => request_reason,
      read_secret      => read_secret,
      secret_ready     => secret_ready,
      is_secret_whole  => is_secret_whole,
      compute          => compute,
      engine_ready     => engine_ready,
      has_passed       => has_passed,
      respond          => respond,
      gives_signature  => gives_signature,
      gives_public_key => gives_public_key,
      response_ready   => response_ready,
      reason           => reason,
      held_key         => held_key
    );

  requests : entity work.request_reader
    generic map (
      level             => level, can_sign => can_sign, can_verify => can_verify, can_generate => can_generate,
      max_message_bytes => max_message_bytes
    )
    port map (
      clk             => clk,
      reset           => reset,
      start           => read_request,
      ready           => request_ready,
      tdata           => request_word,
      tlast           => request_last,
      tvalid          => request_valid,
      tready          => takes_request,
      opcode          => opcode,
      tag             => tag,
      reason          => request_reason,
      is_abandoned    => is_abandoned,
      public_key      => given_key,
      begin_message   => begin_message,
      message_valid   => message_valid,
      signature_count => signature_count,
      signature_valid => signature_valid,
      signature_ready => signature_ready
    );

  has_sdi : if can_sign generate

    signal stop_reading   : std_ulogic;
    signal is_well_formed : std_ulogic;
    signal mimics         : std_ulogic;
    signal key_valid      : std_ulogic;
    signal entropy_valid  : std_ulogic;

  begin

    secrets : entity work.secret_reader
      generic map (
        level => level
      )
      port map (
        clk            => clk,
        reset          => stop_reading,
        start          => read_secret,
        tag            => tag,
        wants_key      => is_loading,
        ready          => secret_ready,
        is_well_formed => is_well_formed,
        tdata          => secret_lane,
        tlast          => secret_last,
        tvalid         => secret_valid,
        tready         => reads_secret,
        key_valid      => key_valid,
        entropy_valid  => entropy_valid
      );

    key : entity work.key_store
      generic map (
        level => level
      )
      port map (
        clk              => clk,
        clear            => clear,
        given_lane       => secret_lane,
        append_key       => key_valid,
        append_entropy   => entropy_valid,
        drawn_lane       => drawn_lane,
        append_drawn     => drawn_valid,
        ciphertext       => ciphertext,
        write_ciphertext => ciphertext_valid,
        is_of_this_set   => is_of_this_set,
        secret           => secret,
        public_key       => own_key,
        entropy          => entropy
      );

    stop_reading <= reset or is_abandoned;

    -- Such entropy could give two messages the same seeds: format.md, "Randomness".
    mimics          <= to_bit(last_bits(entropy, size + 16) = last_bits(own_key, size) & u16(to_unsigned(size, 16)));
    is_secret_whole <= is_well_formed and not (is_hedged and mimics);

  else generate

    reads_secret    <= '0';
    secret_ready    <= '1';
    is_secret_whole <= '0';
    is_of_this_set  <= '0';
    secret          <= (others => '0');
    own_key         <= (others => '0');
    entropy         <= (others => '0');

  end generate has_sdi;

  picnic : entity work.engine
    generic map (
      level             => level, can_sign => can_sign, can_verify => can_verify, can_generate => can_generate,
      message_size_bits => message_size_bits
    )
    port map (
      clk              => clk,
      clear            => clear,
      is_signing       => is_signing,
      is_verifying     => is_verifying,
      is_generating    => is_generating,
      is_hedged        => is_hedged,
      begin_request    => read_request,
      start            => compute,
      ready            => engine_ready,
      has_passed       => engine_passed,
      secret           => secret,
      public_key       => public_key,
      entropy          => entropy,
      is_drawing       => is_drawing,
      stop_drawing     => is_abandoned,
      random_lane      => random_lane,
      random_valid     => random_valid,
      random_ready     => takes_random,
      drawn_lane       => drawn_lane,
      drawn_valid      => drawn_valid,
      ciphertext       => ciphertext,
      ciphertext_valid => ciphertext_valid,
      in_word          => request_word,
      begin_message    => begin_message,
      message_length   => message_length,
      message_valid    => message_valid,
      signature_count  => signature_count,
      signature_valid  => signature_valid,
      signature_ready  => signature_ready,
      is_sending       => gives_signature,
      out_length       => out_length,
      out_word         => out_word,
      out_valid        => out_valid,
      out_ready        => out_ready
    );

  responses : entity work.response_writer
    generic map (
      level => level, description => description
    )
    port map (
      clk              => clk,
      reset            => reset,
      start            => respond,
      ready            => response_ready,
      has_signature    => gives_signature,
      has_public_key   => gives_public_key,
      reason           => reason,
      held_key         => held_key,
      tag              => tag,
      public_key       => own_key,
      signature_length => out_length,
      signature_word   => out_word,
      signature_valid  => out_valid,
      signature_ready  => out_ready,
      tdata            => response_word,
      tlast            => response_last,
      tvalid           => has_word,
      tready           => word_leaves
    );

end architecture rtl;
