// The coprocessor's netlist under Verilator, behind a pipe. scripts/vhdl/simulator.ts is the other
// end. An argument other than 0 seeds random stalls on every port, and the state at power-up.
//
// In:  a letter, four bytes of length, and that many bytes. `p` and `s` are for pdi and sdi, and in
//      capitals end with tlast. `r` resets the device, and `d` saves its whole state to the file
//      that the bytes name. `g` gives the bytes of the board's generator, which are otherwise the
//      system's. `k` kills the reader of pdo after as many more words as its four bytes say, and
//      they are lost with it. `o` brings a new reader.
// Out: for each packet on pdo, three numbers of four bytes and then the packet. They are its
//      length, and the cycles from its request's first word to its own first word and to its last.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "Vpicnic_coprocessor.h"
#include "verilated_save.h"

namespace {

using Bytes = std::vector<uint8_t>;

void require(bool holds, const char *complaint) {
  if (!holds) {
    std::fprintf(stderr, "%s\n", complaint);
    std::exit(EXIT_FAILURE);
  }
}

// Comes in bursts, so that long stalls happen as well as short ones.
class Stalls {
public:
  explicit Stalls(unsigned seed) : is_on_(seed != 0), random_(seed) {
  }

  bool next() {
    if (random_() % 4 == 0) {
      is_stalled_ = is_on_ && random_() % 2 == 0;
    }
    return is_stalled_;
  }

  uint8_t noise() {
    return is_on_ ? static_cast<uint8_t>(random_()) : 0;
  }

private:
  bool is_on_;
  bool is_stalled_ = false;
  std::mt19937 random_;
};

// The sending side of an AXI4-Stream port.
class Source {
public:
  Source(void *data, size_t width, CData &last, CData &valid, const CData &ready, unsigned seed)
      : data_(static_cast<uint8_t *>(data)), width_(width), last_(last), valid_(valid),
        ready_(ready), stalls_(seed) {
    valid_ = 0;
  }

  void append(const Bytes &bytes, bool ends_with_last) {
    for (size_t i = 0; i < bytes.size(); i++) {
      queue_.push_back({bytes[i], ends_with_last && i + 1 == bytes.size()});
    }
  }

  bool is_empty() const {
    return queue_.size() < width_;
  }

  // Whether it has given all that the device will take for now.
  bool is_settled() const {
    return valid_ ? !ready_ : is_empty();
  }

  void withdraw() {
    queue_.clear();
    valid_ = 0;
  }

  bool transfers() const {
    return valid_ && ready_;
  }

  // After a clock edge. A word stays on offer until it is taken.
  void drive(bool has_transferred) {
    if (valid_ && !has_transferred) {
      return;
    }
    valid_ = !stalls_.next() && !is_empty();
    for (size_t i = 0; i < width_; i++) {
      data_[i] = valid_ ? queue_.front().value : stalls_.noise();
      last_ = valid_ ? queue_.front().is_last : stalls_.noise() & 1;
      if (valid_) {
        queue_.pop_front();
      }
    }
  }

private:
  struct Byte {
    uint8_t value;
    bool is_last;
  };

  uint8_t *data_;
  size_t width_;
  CData &last_;
  CData &valid_;
  const CData &ready_;
  Stalls stalls_;
  std::deque<Byte> queue_;
};

class Board {
public:
  Board(VerilatedContext *context, unsigned seed)
      : device_(context), pdi_(device_.pdi_tdata.data(), 16, device_.pdi_tlast, device_.pdi_tvalid,
                               device_.pdi_tready, seed),
        sdi_(&device_.sdi_tdata, 8, device_.sdi_tlast, device_.sdi_tvalid, device_.sdi_tready,
             3 * seed),
        rng_(&device_.rng_tdata, 8, unused_last_, device_.rng_tvalid, device_.rng_tready, 7 * seed),
        pdo_stalls_(5 * seed) {
    reset();
    run_until_settled();
  }

  void obey(char letter, const Bytes &bytes) {
    if (letter == 'p' || letter == 'P') {
      pdi_.append(bytes, letter == 'P');
    } else if (letter == 's' || letter == 'S') {
      sdi_.append(bytes, letter == 'S');
    } else if (letter == 'g') {
      is_generator_scripted_ = true;
      rng_.withdraw();
      rng_.append(bytes, false);
    } else if (letter == 'k') {
      uint32_t words = 0;
      require(bytes.size() == sizeof words, "A count has four bytes.");
      std::memcpy(&words, bytes.data(), sizeof words);
      words_until_death_ = words;
      device_.pdo_tready = 0;
    } else if (letter == 'o') {
      words_until_death_.reset();
    } else if (letter == 'r') {
      reset();
    } else {
      require(letter == 'd', "That letter is no command.");
      VerilatedSave file;
      file.open(std::string(bytes.begin(), bytes.end()));
      file << device_;
    }
    run_until_settled();
  }

private:
  // Far more than any instruction takes, even with stalls.
  static constexpr uint32_t MAX_QUIET_CYCLES = 1000000;

  // A word takes this long to cross a register slice and show in `busy`.
  static constexpr uint32_t SETTLING_CYCLES = 3;

  void clock() {
    device_.aclk = 1;
    device_.eval();
    device_.aclk = 0;
  }

  void reset() {
    device_.aclk = 0;
    device_.aresetn = 0;
    device_.eval();
    clock();
    device_.aresetn = 1;
    device_.eval();
    packet_.clear();
    held_.clear();
    cycles_ = 0;
  }

  bool has_reader() const {
    return words_until_death_ != 0u;
  }

  bool is_settled() const {
    return !device_.busy && pdi_.is_settled() && sdi_.is_settled() && rng_.is_settled() &&
           !(device_.pdo_tvalid && has_reader());
  }

  void run_until_settled() {
    for (uint32_t settled = 0, quiet = 0; settled <= SETTLING_CYCLES; quiet++) {
      require(quiet < MAX_QUIET_CYCLES, "The device hangs.");
      if (run_cycle()) {
        quiet = 0;
      }
      settled = is_settled() ? settled + 1 : 0;
    }
  }

  // Whether a public word moved.
  bool run_cycle() {
    const bool pdi_transfers = pdi_.transfers();
    const bool sdi_transfers = sdi_.transfers();
    const bool rng_transfers = rng_.transfers();
    if (cycles_ > 0 || pdi_transfers) {
      cycles_++;
    }
    const bool pdo_transfers = watch_pdo();
    clock();
    while (!is_generator_scripted_ && rng_.is_empty()) {
      rng_.append({static_cast<uint8_t>(system_random_())}, false);
    }
    pdi_.drive(pdi_transfers);
    sdi_.drive(sdi_transfers);
    rng_.drive(rng_transfers);
    device_.pdo_tready = !pdo_stalls_.next() && has_reader();
    device_.eval();
    return pdi_transfers || pdo_transfers;
  }

  // Whether a word leaves in this cycle.
  bool watch_pdo() {
    const auto *first = reinterpret_cast<const uint8_t *>(device_.pdo_tdata.data());
    const Bytes word = device_.pdo_tvalid ? Bytes(first, first + 16) : Bytes();
    require(held_.empty() || held_ == word, "A word on pdo changed before it was taken.");
    held_ = device_.pdo_tready ? Bytes() : word;
    if (word.empty() || !device_.pdo_tready) {
      return false;
    }
    if (words_until_death_) {
      --*words_until_death_;
      return true;
    }
    if (packet_.empty()) {
      cycles_to_first_ = cycles_;
    }
    packet_.insert(packet_.end(), word.begin(), word.end());
    if (device_.pdo_tlast) {
      const uint32_t head[] = {static_cast<uint32_t>(packet_.size()), cycles_to_first_, cycles_};
      std::fwrite(head, sizeof head, 1, stdout);
      std::fwrite(packet_.data(), packet_.size(), 1, stdout);
      std::fflush(stdout);
      packet_.clear();
      cycles_ = 0;
    }
    return true;
  }

  Vpicnic_coprocessor device_;
  Source pdi_;
  Source sdi_;
  CData unused_last_ = 0;
  Source rng_;
  bool is_generator_scripted_ = false;
  std::random_device system_random_;
  std::optional<uint32_t> words_until_death_;
  Stalls pdo_stalls_;
  Bytes held_;
  Bytes packet_;
  uint32_t cycles_ = 0;
  uint32_t cycles_to_first_ = 0;
};

} // namespace

int main(int argc, char **argv) {
  const int seed = argc > 1 ? std::atoi(argv[1]) : 0;
  // Static, so that its padding, which is saved with the state, is zero.
  static VerilatedContext context;
  const int random_values = 2;
  context.randReset(seed == 0 ? 0 : random_values);
  context.randSeed(seed == 0 ? 1 : seed);
  Board board(&context, static_cast<unsigned>(seed));

  for (int letter = std::getchar(); letter != EOF; letter = std::getchar()) {
    uint32_t length = 0;
    require(std::fread(&length, sizeof length, 1, stdin) == 1, "A command has no length.");
    Bytes bytes(length);
    require(std::fread(bytes.data(), 1, length, stdin) == length, "A command was cut short.");
    board.obey(static_cast<char>(letter), bytes);
  }
  return EXIT_SUCCESS;
}
