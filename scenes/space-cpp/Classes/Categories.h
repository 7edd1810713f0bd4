#pragma once

enum Category
{
    SHIP = 1 << 0,
    SHOT = 1 << 1,
    ROCK = 1 << 2,
    GEM  = 1 << 3,
    WALL = 1 << 4,
};
