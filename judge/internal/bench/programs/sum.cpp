#include <bits/stdc++.h>
using namespace std;

int main() {
  vector<long> numbers;
  for (long n; cin >> n;) numbers.push_back(n);
  sort(numbers.begin(), numbers.end());
  cout << accumulate(numbers.begin(), numbers.end(), 0L) << endl;
}
