"""The Samples page goes from one sample to a dot, and from many dots to a distribution or to intervals."""
