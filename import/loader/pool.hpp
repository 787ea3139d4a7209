#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace axfp {

/// Things that serve one thread at a time. It makes as many as are ever in use at once.
template <class T>
class Pool {
 public:
  explicit Pool(std::function<std::unique_ptr<T>()> make) : make_{std::move(make)} {}

  /// A thing whose use throws is dropped.
  void lend(const std::function<void(T&)>& use) {
    std::unique_ptr<T> thing = take_idle();
    if (!thing) thing = make_();
    use(*thing);
    const std::lock_guard lock{mutex_};
    idle_.push_back(std::move(thing));
  }

 private:
  std::unique_ptr<T> take_idle() {
    const std::lock_guard lock{mutex_};
    if (idle_.empty()) return nullptr;
    std::unique_ptr<T> thing = std::move(idle_.back());
    idle_.pop_back();
    return thing;
  }

  std::function<std::unique_ptr<T>()> make_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace axfp
