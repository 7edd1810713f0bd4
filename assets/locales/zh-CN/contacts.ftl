overlay-contacts = 接触流形
overlay-contacts-tip = 接触点、从 A 指向 B 的法线，以及表示穿透深度的线段。叉号表示已被禁用的接触。
overlay-impulses = 冲量
overlay-impulses-tip = 上一步的法向冲量和摩擦冲量，箭头越长表示越大。选中刚体可查看数值。
overlay-filtered-pairs = 被过滤的碰撞对
overlay-filtered-pairs-tip = 已经重叠，但被分组或掩码过滤掉的碰撞对。
