script-not-built = 此版本的 Contact Lens 无法运行脚本。请启用 "scripts" 特性重新构建。
script-engine-failed = 脚本引擎无法启动：{ $cause }
script-stopped-loop = { $script } 已被停止：它在一帧内运行过久。请检查此处是否有死循环。
script-stopped-depth = { $script } 已被停止：调用嵌套过深。请检查是否有无限递归。
script-stopped-memory = { $script } 已被停止：脚本已用尽 { $megabytes } MB 内存。
script-no-project = 此场景不属于任何 Creator 项目，因此没有可运行的脚本。
