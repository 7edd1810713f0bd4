overlay-contacts = Manifolds
overlay-contacts-tip = Contact points, each with its normal from A to B and a bar as long as its depth. A cross marks a contact that is switched off.
overlay-impulses = Impulses
overlay-impulses-tip = The normal and friction impulses of the last step. A longer arrow is a harder push. Select a body for the numbers.
overlay-filtered-pairs = Filtered pairs
overlay-filtered-pairs-tip = Pairs that overlap, but that groups or masks keep from meeting.
