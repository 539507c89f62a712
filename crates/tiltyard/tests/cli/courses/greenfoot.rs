//! greenfoot.
