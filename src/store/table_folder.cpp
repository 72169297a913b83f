#include "store/table_folder.h"

#include <fcntl.h>

#include <atomic>

#include "store/database_home.h"
#include "store/manifest.h"
#include "system/descriptor.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

/// Lasker Morris has thousands of tables, and some systems let a process open only 256 files.
constexpr int mostFilesKeptOpen = 64;

class TableFolder : public TableSource {
 public:
  explicit TableFolder(fs::path path) : path_(std::move(path)) {}

  std::string place() const override { return path_.string(); }
  std::unique_ptr<File> open(const std::string& name) const override {
    return std::make_unique<Opened>(*this, name);
  }
  bool hasAdded(const TableSet& tables) const override {
    return isFinished(path_ / folderName(tables));
  }

 private:
  /// One that is beyond the folder's share is opened anew for each read.
  class Opened : public File {
   public:
    Opened(const TableFolder& folder, std::string name) : folder_(folder), name_(std::move(name)) {
      size_ = kept_.emplace(descriptor()).size();
      if (++folder_.inUse_ > mostFilesKeptOpen) kept_.reset();
    }
    ~Opened() override { --folder_.inUse_; }

    std::uint64_t size() const override { return size_; }
    void read(std::span<std::byte> bytes, std::uint64_t offset) const override {
      kept_ ? kept_->read(bytes, offset) : descriptor().read(bytes, offset);
    }

   private:
    Descriptor descriptor() const {
      if (!fs::is_regular_file(folder_.path_ / name_)) folder_.refuse(name_, "missing");
      return {folder_.path_ / name_, O_RDONLY};
    }

    const TableFolder& folder_;
    std::string name_;
    std::optional<Descriptor> kept_;
    std::uint64_t size_ = 0;
  };

  fs::path path_;
  mutable std::atomic<int> inUse_ = 0;
};

}  // namespace

SharedSource filesOf(const fs::path& folder) { return std::make_shared<TableFolder>(folder); }

SharedSource finishedTables(const TableSet& tables, const fs::path& folder) {
  SharedSource source = filesOf(folder);
  if (readManifest(folder) != tables.definition())
    source->refuse(manifestName, "damaged, or of other rules");
  return source;
}

}  // namespace morris
