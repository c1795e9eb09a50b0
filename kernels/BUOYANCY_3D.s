# Written by `cargo xtask kernels`.
lw $24, 28($5)
lw $3, 0($5)
lui $2, 1
ori $10, $2, 40960
lui $12, 65534
lui $2, %hi({Power})
lw $14, 136($6)
ori $11, $0, 57344
addiu $8, $2, %lo({Power})
ori $2, $0, 13
lui $13, 65534
addu $3, $6, $3
lw $15, 140($6)
lui $9, 16384
addu $6, $24, $14
ori $13, $13, 24576
addu $13, $6, $13
ori $14, $12, 8192
lw $24, 32($5)
lui $6, 16384
sra $12, $13, 31
and $12, $13, $12
addu $13, $12, $10
sra $12, $13, 12
lw $10, 48($5)
addu $15, $24, $15
addu $11, $15, $11
addu $15, $11, $14
sra $11, $13, 2
lui $14, 1
lw $4, 0($4)
andi $11, $11, 1022
addu $11, $8, $11
lui $13, 49152
mtc2 $10, $30
ori $24, $0, 13
lw $1, 8($5)
ori $14, $14, 57344
sra $25, $15, 31
and $15, $15, $25
subu $24, $24, $12
mfc2 $12, $31
lh $25, 0($11)
sllv $11, $10, $12
srl $11, $11, 16
divu $0, $6, $11
addu $14, $15, $14
sra $11, $14, 2
addiu $15, $24, 17
lw $6, 36($5)
sra $5, $14, 12
addiu $15, $15, -31
sra $14, $15, 31
and $14, $15, $14
addiu $14, $14, 31
lw $3, 4($3)
subu $2, $2, $5
andi $5, $11, 1022
addu $5, $8, $5
sll $8, $25, 17
srlv $8, $8, $14
lh $11, 0($5)
addiu $2, $2, 17
addiu $5, $2, -31
sra $2, $5, 31
and $2, $5, $2
addiu $5, $2, 31
sll $11, $11, 17
addu $2, $1, $3
srlv $3, $11, $5
addu $11, $3, $13
sra $5, $11, 31
lui $3, 7
ori $3, $3, 65528
and $11, $11, $5
xor $8, $8, $6
addu $5, $4, $7
subu $6, $8, $6
addu $25, $11, $9
mflo $24
942:
lw $8, 12($5)
lw $7, 0($5)
subu $14, $8, $2
blez $14, 952f
and $15, $7, $3
lw $13, 20($5)
move $9, $25
move $11, $6
subu $8, $14, $10
bltz $8, 1082f
sll $7, $13, 2
1092:
mult $7, $9
lw $7, 24($5)
mfhi $8
subu $13, $13, $8
sll $8, $7, 2
mult $8, $9
sw $13, 20($5)
lw $13, 28($5)
mfhi $8
subu $8, $7, $8
sll $7, $13, 2
mult $7, $9
subu $7, $8, $11
sw $7, 24($5)
mfhi $7
subu $7, $13, $7
sw $7, 28($5)
bne $15, $0, 942b
addu $5, $4, $15
962:
move $2, $0
jr $31
addiu $29, $29, 0
952:
bne $15, $0, 942b
addu $5, $4, $15
b 962b
nop
1082:
sllv $8, $14, $12
srl $8, $8, 16
mult $8, $24
mflo $8
nop
nop
mult $11, $8
mfhi $11
sll $11, $11, 2
nop
mult $9, $8
mfhi $8
b 1092b
sll $9, $8, 2
