rules-creator = Creator 3.8
rules-creator-builtin = Creator 3.8, builtin
rules-creator-documented = Creator, as the tutorial says
rules-cocos2dx = cocos2d-x 3.17
rules-cocos2dx-34 = cocos2d-x 3.4
rules-cocos2dx-documented = cocos2d-x, as the tutorial says
