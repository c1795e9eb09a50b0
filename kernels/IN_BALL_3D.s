# Written by `cargo xtask kernels`.
lw $9, 8($4)
lw $2, 0($4)
lw $3, 24($4)
lui $8, %hi({OtherSide})
move $10, $7
lui $7, 40503
ori $7, $7, 31161
mult $9, $7
lw $6, 80($6)
lw $5, 1328($5)
lw $13, 4($4)
lui $4, %hi({Sine})
srl $1, $5, 13
mflo $14
subu $15, $0, $6
addiu $25, $4, %lo({Sine})
addiu $24, $8, %lo({OtherSide})
272:
addu $11, $15, $14
lui $4, 32747
srl $8, $11, 16
srl $9, $15, 7
ori $4, $4, 13613
andi $6, $3, 128
xor $9, $11, $9
xor $8, $9, $8
mult $8, $4
addu $12, $2, $10
lw $11, 0($12)
mflo $8
srl $4, $8, 15
xor $8, $8, $4
sll $4, $8, 13
xor $9, $8, $4
srl $4, $9, 17
xor $9, $9, $4
sll $4, $9, 5
bne $6, $0, 592f
xor $4, $9, $4
602:
nop
srl $10, $4, 21
srl $6, $4, 10
andi $6, $6, 2047
sll $4, $4, 1
andi $4, $4, 2047
subu $9, $10, $6
sra $6, $9, 31
and $6, $9, $6
subu $6, $10, $6
subu $9, $6, $4
sra $4, $9, 31
and $9, $9, $4
andi $4, $3, 2
bne $4, $0, 802f
subu $6, $6, $9
812:
mult $6, $1
sra $4, $8, 22
sra $6, $4, 31
xor $6, $4, $6
sll $6, $6, 1
addu $6, $24, $6
lh $6, 0($6)
mflo $9
srl $10, $9, 11
sll $8, $8, 1
andi $8, $8, 2046
addu $9, $25, $8
srl $6, $6, 4
mult $6, $10
lh $6, 512($9)
mflo $8
srl $8, $8, 11
sra $6, $6, 1
mult $6, $8
lh $9, 0($9)
mflo $6
sll $4, $4, 2
addiu $13, $13, -1
addiu $4, $4, 2
mult $4, $10
lui $4, 7
ori $4, $4, 65528
sra $9, $9, 1
srav $6, $6, $5
sw $6, 8($12)
and $10, $11, $4
mflo $4
srav $4, $4, $5
sw $4, 12($12)
mult $9, $8
addu $14, $14, $7
mflo $4
srav $4, $4, $5
bne $13, $0, 272b
sw $4, 16($12)
292:
subu $2, $12, $2
jr $31
addiu $29, $29, 0
592:
lw $8, 8($12)
b 602b
lw $4, 12($12)
802:
b 812b
ori $6, $0, 2048
