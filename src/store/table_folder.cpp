#include "store/table_folder.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <deque>
#include <mutex>

#include "base/error.h"
#include "base/lazy.h"
#include "base/text.h"
#include "store/database_home.h"
#include "system/descriptor.h"
#include "system/files.h"
#include "tables/table_format.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view opening = "morris database format ";
constexpr std::uint64_t maxManifestBytes = 1'000'000;

/// Lasker Morris has thousands of tables, and some systems let a process open only 256 files.
constexpr std::size_t mostFilesKeptOpen = 64;

class TableFolder : public TableSource {
 public:
  explicit TableFolder(fs::path path) : path_(std::move(path)) {}

  std::string place() const override { return path_.string(); }
  std::unique_ptr<ByteSource> open(const std::string& name) const override {
    return std::make_unique<Opened>(*this, name);
  }
  bool hasAdded(const TableSet& tables) const override {
    return isFinished(path_ / folderName(tables));
  }
  SharedSource parent() const override {
    return parent_.get([&] { return filesOf(path_.parent_path()); });
  }

 private:
  /// It gives up its descriptor when enough others have been opened since, and opens another when
  /// it is read again.
  class Opened : public ByteSource {
   public:
    Opened(const TableFolder& folder, std::string name) : folder_(folder), name_(std::move(name)) {
      const auto first = opened();
      size_ = first->size();
      const std::scoped_lock lock(folder_.mutex_);
      keep(first);
    }
    ~Opened() override {
      const std::scoped_lock lock(folder_.mutex_);
      std::erase(folder_.keptOpen_, this);
    }

    std::uint64_t size() const override { return size_; }
    void read(std::span<std::byte> bytes, std::uint64_t offset) const override {
      descriptor()->read(bytes, offset);
    }

   private:
    using Shared = std::shared_ptr<const Descriptor>;

    Shared opened() const {
      if (!fs::is_regular_file(folder_.path_ / name_)) folder_.refuse(name_, "missing");
      return std::make_shared<const Descriptor>(folder_.path_ / name_, O_RDONLY);
    }

    Shared descriptor() const {
      const std::scoped_lock lock(folder_.mutex_);
      if (!kept_) keep(opened());
      return kept_;
    }

    void keep(Shared descriptor) const {
      std::deque<const Opened*>& all = folder_.keptOpen_;
      all.push_back(this);
      kept_ = std::move(descriptor);
      if (all.size() <= mostFilesKeptOpen) return;
      all.front()->kept_.reset();
      all.pop_front();
    }

    const TableFolder& folder_;
    std::string name_;
    mutable Shared kept_;
    std::uint64_t size_ = 0;
  };

  fs::path path_;
  mutable std::mutex mutex_;  ///< for the next, and for their descriptors
  mutable std::deque<const Opened*> keptOpen_;
  Lazy<SharedSource> parent_;
};

}  // namespace

SharedSource filesOf(const fs::path& folder) { return std::make_shared<TableFolder>(folder); }

fs::path manifestPath(const fs::path& folder) { return folder / manifestName; }

bool isFinished(const fs::path& folder) { return fs::is_regular_file(manifestPath(folder)); }

std::string readManifest(const fs::path& folder) {
  const SharedSource files = filesOf(folder);
  const auto file = files->open(manifestName);
  std::string text(std::min(file->size(), maxManifestBytes), '\0');
  file->read(std::as_writable_bytes(std::span(text)), 0);
  const std::size_t lineEnd = text.find('\n');
  if (!text.starts_with(opening) || lineEnd == std::string::npos)
    files->refuse(manifestName, "damaged");
  const auto version = parseInteger(trim(text.substr(opening.size(), lineEnd - opening.size())));
  if (!version || *version < 1) files->refuse(manifestName, "damaged");
  files->refuseIfNewer(manifestName, *version);
  return text.substr(lineEnd + 1);
}

std::set<std::uint32_t> requireKnownFormat(const fs::path& folder) {
  const SharedSource files = filesOf(folder);
  std::set<std::uint32_t> formats;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != ".table" || !entry.is_regular_file()) continue;
    const Descriptor file(entry.path(), O_RDONLY);
    TableHeader header;
    const auto bytes = std::as_writable_bytes(std::span(&header, 1));
    file.read(bytes.first(std::min<std::uint64_t>(file.size(), offsetof(TableHeader, sector))), 0);
    if (header.magic != tableMagic) continue;
    files->refuseIfNewer(entry.path().filename().string(), header.version);
    formats.insert(header.version);
  }
  try {
    readManifest(folder);
  } catch (const TableError&) {  // NOLINT(bugprone-empty-catch): a solve mends a bad manifest
  }
  return formats;
}

void writeManifest(const fs::path& folder, const TableSet& tables) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".table") Descriptor(entry.path(), O_RDONLY).sync();
  }
  const bool hasDifferences = requireKnownFormat(folder).contains(differenceFormat);
  writeWholeFile(manifestPath(folder),
                 fmt::format("{}{}\n{}", opening, hasDifferences ? differenceFormat : usualFormat,
                             tables.definition()));
  Descriptor(manifestPath(folder), O_RDONLY).sync();
  Descriptor(folder, O_RDONLY).sync();
}

SharedSource finishedTables(const TableSet& tables, const fs::path& folder) {
  SharedSource source = filesOf(folder);
  if (readManifest(folder) != tables.definition())
    source->refuse(manifestName, "damaged, or of other rules");
  return source;
}

}  // namespace morris
